"""Read a Markdown page into its tree."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

import yaml
from markdown.extensions.toc import slugify, unique
from markdown_it.token import Token

from builder.chapter import answers, fences, slips, tree
from builder.chapter.errors import BookError
from builder.chapter.inline import Inline
from builder.chapter.syntax import COMMENT, MARKDOWN
from builder.chapter.tree import Cell, Chapter, Node, remembered


@remembered
def parse(path: str, source: str, english: Chapter | None = None) -> Chapter:
    """Read the page at `path`. A translation gets the code and the anchors of its `english`."""
    reader = _Reader(path, source, english)
    blocks = reader.blocks()
    phrases = None if reader.phrases is None else tuple(reader.phrases)
    numbers, wrong = reader.inline.numbers, tuple(reader.wrong)
    chapter = Chapter(path, source, blocks, numbers, phrases, wrong, english, reader.solutions)
    slips.check(chapter)
    answers.check(chapter)
    return chapter


class _Reader:
    def __init__(self, path: str, source: str, english: Chapter | None) -> None:
        self.path, self.lines, self.english = path, source.split("\n"), english
        environment: dict[str, Any] = {}
        tokens: list[Token] = []
        MARKDOWN.block.parse(source, MARKDOWN, environment, tokens)
        for link in environment.get("references", {}).values():
            if not re.search(r"^$|[/#:]|\.[a-z]", link["href"]):
                message = r"this line would vanish as the address of a link; write [ as \["
                raise BookError(path, link["map"][0] + 1, message)
        self.tokens, self.inline = iter(tokens), Inline(path, environment)
        self.phrases: list[tree.Label] | None = None
        self.wrong: list[tree.Wrong] = []
        self.solutions = ""
        self.cells, self.headings, self.boxes = {""}, set[str](), Counter[str]()
        self.code = {cell.name: cell for cell in english.find(Cell)} if english else {}
        self.originals: dict[type[Node], Iterator[Node]] = {
            kind: iter(english.find(kind) if english else [])
            for kind in (tree.Heading, tree.Box, tree.Term)
        }

    def blocks(self) -> tuple[Node, ...]:
        """Read up to the end of the open box, list, item or quotation, or else of the page."""
        found: list[Node] = []
        marks: tuple[str, ...] = ()
        for token in self.tokens:
            if token.nesting < 0:
                break
            line, comment = token.map[0] + 1 if token.map else 0, _comment(token)
            if (mark := comment.lower().replace("-", " ")) in tree.MARKS:
                if token.level and mark == tree.SLIDE:
                    raise BookError(self.path, line, "a slide mark stands outside any box or list")
                marks += (mark,)
            elif comment in ("downloads", "glossary", "mistakes"):
                found.append(tree.Generated(line, comment))
            elif not (block := self._block(token, line)):
                continue
            elif marks and not isinstance(block, tree.Terms):
                if tree.NO_SLIDE in marks and token.level > isinstance(block, tree.Paragraph):
                    message = "within a box, only a paragraph can be kept off the slides"
                    raise BookError(self.path, line, message)
                found.append(replace(block, marks=marks))
                marks = ()
            elif found and _bullet(block) and _bullet(block) == _bullet(found[-1]):
                found[-1] = replace(found[-1], children=found[-1].children + block.children)
            else:
                found.append(block)
        return tuple(found)

    def _block(self, token: Token, line: int) -> Node | None:
        match token.type:
            case "paragraph_open":
                return self._paragraph(line, self._content())
            case "heading":
                return self._heading(line, int(token.tag[1]), token.content)
            case "heading_open":  # an underlined one
                return self._heading(line, int(token.tag[1]), self._content())
            case "display":
                return self.inline.formula(line, token.content.strip(), displayed=True)
            case "box_open":
                return self._box(token, line)
            case "fence":
                return self._fence(token, line)
            case "bullet_list_open" | "ordered_list_open":
                return tree.List(line, children=self.blocks())
            case "list_item_open":
                marker = f"{token.info}." if token.info else token.markup
                return tree.Item(line, marker, self.blocks(), tight=self._is_tight(line))
            case "blockquote_open":
                return tree.Quote(line, children=self.blocks())
            case "html_block":
                return self._html(line, token.content.strip())
            case "code_block" if re.match(r"\s*<(?:/|t[rdh]\b|tbody|li\b)", token.content):
                return self._html(line, token.content.strip())  # more of it, after a blank line
            case "code_block":
                rows = token.content.rstrip().split("\n")
                return tree.Verbatim(line, "\n".join(f"    {row}" for row in rows))
            case "hr":
                return tree.Verbatim(line, "***")
            case "front_matter":
                self._settings(line, token.content)
        return None

    def _settings(self, line: int, text: str) -> None:
        """MkDocs reads all the others."""
        try:
            settings = yaml.safe_load(text)
        except yaml.YAMLError:
            settings = None
        if not isinstance(settings, dict):
            message = "a page that opens with --- starts with settings; write *** for a rule"
            raise BookError(self.path, line, message)
        if "<!--" in str(settings) or "{{ " in str(settings):
            raise BookError(self.path, line, "a setting cannot hold a comment or a computed value")
        if get_close_matches("solutions", [str(key).lower() for key in settings], 1, 0.85):
            self.solutions = str(settings.get("solutions"))
            if self.solutions not in ("shown", "hidden"):
                raise BookError(self.path, line, "write `solutions: shown` or `solutions: hidden`")
            if self.english and self.english.solutions != self.solutions:
                message = f"`solutions` is set in {self.english.path}, for both languages"
                raise BookError(self.path, line, message)

    def _content(self) -> str:
        inline, _closing = next(self.tokens), next(self.tokens)
        return inline.content

    def _is_tight(self, line: int) -> bool:
        return line > 1 and bool(self.lines[line - 2].strip(" \t>"))

    def _anchor(self, kind: type[Node], own: str) -> str:
        """One link serves both languages, so a translation takes the anchors of its original."""
        return next(self.originals[kind], Node(0, anchor=own)).anchor

    def _paragraph(self, line: int, text: str) -> Node:
        rows = text.split("\n")
        if len(rows) > 1 and "|" in rows[1] and not rows[1].strip("|:- "):
            body = (self._row(n, row) for n, row in enumerate(rows, line) if n != line + 1)
            return tree.Table(line, rows[1].strip(), tuple(body))
        if text.startswith(":::") or any(row.startswith(tree.INCLUDE) for row in rows):
            return tree.Directive(line, COMMENT.sub("", text).rstrip())
        children = self.inline.read(line, text)
        match children:
            case (tree.Link(is_image=True, target=target), *_) if target.startswith("cell:"):
                name = target.removeprefix("cell:")
                return tree.Figure(line, text, children, f"figure-{name}", cell=name)
        return tree.Paragraph(line, children=children)

    def _row(self, line: int, text: str) -> Node:
        """A bar divides entries, unless it is escaped or stands in code or a formula."""
        if text.startswith(tree.INCLUDE):
            return tree.Directive(line, COMMENT.sub("", text).rstrip())
        if "|" not in text:
            raise BookError(self.path, line, "this would join the table; put a blank line above")
        entries: list[list[Node]] = [[]]
        for node in self.inline.read(line, text.strip().removeprefix("|")):
            if isinstance(node, tree.Text):
                first, *others = (tree.Text(line, piece) for piece in node.text.split("|"))
                entries[-1].append(first)
                entries += [[other] for other in others]
            else:
                entries[-1].append(node)
        if _is_blank(entries[-1]):  # after the last bar
            entries.pop()
        return tree.Row(line, children=tuple(tree.Passage(line, "", tuple(e)) for e in entries))

    def _heading(self, line: int, level: int, text: str) -> tree.Heading:
        children = self.inline.read(line, text)
        written = "".join(node.anchor for node in children if isinstance(node, tree.Attributes))
        own = written or unique(slugify(tree.plain(children), "-"), self.headings)
        return tree.Heading(line, "", children, self._anchor(tree.Heading, own), level=level)

    def _html(self, line: int, text: str) -> Node | None:
        if text.startswith(("<pre", "<script", "<style")) and "<!--" not in text:
            return tree.Verbatim(line, text)
        # Where Markdown is read, indented lines would be code.
        text = text if re.search(r"\bpre\b", text) else re.sub("\n +", "\n", text)
        children = self.inline.read(line, text)
        return None if _is_blank(children) else tree.Paragraph(line, children=children)

    def _box(self, token: Token, line: int) -> tree.Box:
        kind, written = token.meta["kind"], token.meta["title"]
        title = kind.title() if written is None else COMMENT.sub("", written).strip()
        anchor = _box_anchor(kind, title)
        self.boxes[anchor] += 1
        if kind == "mistake" or (anchor and self.boxes[anchor] > 1):
            anchor += f"-{self.boxes[anchor]}"
        anchor = self._anchor(tree.Box, anchor)
        children = tree.Passage(line, title, self.inline.read(line, title)), *self.blocks()
        if len(children) == 1:
            raise BookError(
                self.path, line, "this box is empty; indent all its text by four spaces"
            )
        if token.meta.get("leaks") and token.map:
            message = f"this has slipped out of the box of line {line}; indent it by four spaces"
            raise BookError(self.path, token.map[1] + 1, message)
        box = tree.Box(line, token.meta["start"], children, anchor, kind=kind)
        return answers.read(self.path, box, token.meta["points"], self.inline.after)

    def _fence(self, token: Token, line: int) -> Node | None:
        language, _, rest = token.info.strip().partition(" ")
        rows = token.content.split("\n")[:-1]
        if token.map and token.map[1] - line != len(rows) + 1:
            raise BookError(self.path, line, "this fence is not closed at its own indentation")
        if any(row.removeprefix(token.markup).startswith("python name=") for row in rows):
            raise BookError(self.path, line, "this fence holds a cell, which would never run")
        if language.lower() in fences.PYTHON:
            return self._cell(fences.cell(self.path, line, rest, token.content.removesuffix("\n")))
        if language == "source":
            if token.content.strip():
                raise BookError(self.path, line, "this block names one definition, and stays empty")
            return tree.Excerpt(line, rest.strip())
        if language == "terms":
            terms = fences.terms(self.path, line, rows)
            named = (replace(term, anchor=self._anchor(tree.Term, term.anchor)) for term in terms)
            return tree.Terms(line, children=tuple(named))
        if language == "labels":
            self.phrases = [*(self.phrases or []), *fences.labels(self.path, line, rows)]
        elif language == "wrong":
            self.wrong.append(tree.Wrong(line, rest.strip(), tuple(rows)))
        else:
            fences.check_language(self.path, line, token.info)
            return tree.Verbatim(line, f"{token.markup}{token.info}\n{token.content}{token.markup}")
        return None

    def _cell(self, cell: Cell) -> Cell:
        if cell.name in self.cells:
            message = "a cell needs a name of its own, as in ```python name=fit-cubic"
            raise BookError(self.path, cell.line, message)
        self.cells.add(cell.name)
        if self.english:
            if cell.code.strip() or cell.name not in self.code:
                message = (
                    f"a translation's cell must be empty, and name a cell of {self.english.path}"
                )
                raise BookError(self.path, cell.line, message)
            cell = replace(self.code[cell.name], line=cell.line, marks=())
        if "norun" not in cell.options and not cell.is_hidden_test:
            self.inline.after = cell.name
        return cell


def _is_blank(nodes: Iterable[Node]) -> bool:
    """Say whether a passage held no more than spaces and comments."""
    return all(isinstance(node, tree.Text) and not node.text.strip() for node in nodes)


def _bullet(block: Node) -> str:
    """Return the kind of a list."""
    if not isinstance(block, tree.List):
        return ""
    return "number" if block.children[0].text.endswith(".") else "bullet"


def _comment(token: Token) -> str:
    """Return the words of a comment that is a block by itself."""
    text = token.content.strip() if token.type == "html_block" else ""
    return text.removeprefix("<!--").removesuffix("-->").strip()


def _box_anchor(kind: str, title: str) -> str:
    head, _, name = title.partition(" (")
    if kind not in tree.CITABLE:
        return ""
    if kind == "mistake":
        return kind
    if re.search(r"\d", head):  # a number is a name that outlasts the wording
        return fences.slug(head.replace("'s ", " "))
    return fences.slug(f"{kind} {name or head.removeprefix(kind.title())}")
