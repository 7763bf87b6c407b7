"""Put a run's results back into a chapter's Markdown."""

import json
import re
from collections.abc import Iterable
from dataclasses import replace
from html import unescape
from textwrap import indent

from markdown.util import BLOCK_LEVEL_ELEMENTS
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url
from turbohtml import Element, tokenize

from builder.chapter import tree
from builder.chapter.errors import BookError
from builder.chapter.excerpts import read_excerpt
from builder.chapter.includes import with_includes
from builder.chapter.labels import Translator
from builder.chapter.questions import questions
from builder.chapter.syntax import COMMENT
from builder.chapter.tables import split_table
from builder.chapter.tree import Cell, Node
from builder.chapter.write import Writer, escape
from builder.execution.shown import check_outputs
from builder.site import answers, downloads, listings
from builder.site.book import Book
from builder.site.quoted import marked, tie_passages
from builder.site.rendered import end_of_block

# Chinese has no spaces, but a word ends at each of these, so a title may break there.
_AFTER_PARTICLE = re.compile("(?<=[的与和及])(?=[一-鿿])")
_INLINE = tree.Formula | tree.Link | tree.Emphasis | tree.Literal | tree.Reference | tree.Value


def page_markdown(page: Page, book: Book) -> str:
    """Return the whole page, or its title with the reason why there is no more."""
    name = page.file.src_uri
    if name in book.results:
        try:
            return _PageWriter(page, book).page_text()
        except BookError as error:
            book.fail(name, error)
    title = title_line(COMMENT.sub("", page.markdown or ""))  # which has no settings
    title = title.partition("{")[0].replace("# ", _number(page, book), 1)
    if name in book.pending:
        return f"{title}\n\n{book.words['pending']}\n{{.pending role=status}}"
    if name in book.failures:
        return f"{title}\n{fence(str(book.failures[name]), '.text')}"
    return f"{title}\n\n{book.words['left_out']}\n{{.left-out}}"


def title_line(markdown: str) -> str:
    """Return the title of a page that need not, or cannot, be parsed."""
    return next((line for line in markdown.split("\n") if line.startswith("# ")), "")


def _number(page: Page, book: Book) -> str:
    return f'# <span class="number">{book.number(page)}</span> ' if book.number(page) else "# "


def fence(text: str, attributes: str) -> str:
    """Return a code block that shows `text` as it is, whatever it holds."""
    marker = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    text = re.sub(r"(?m)^([> \t]*)(;*-+8<-+)", r"\1;\2", text)  # else it would include a file
    return f"\n{marker}{{{attributes}}}\n{text}\n{marker}\n"


def anchor_boxes(root: Element) -> None:
    """Markdown can give a box a class but no id, so turn the one into the other."""
    for box in root.select("[class*=' id--']"):
        box.attrs["class"], _, box.attrs["id"] = (box.attr("class") or "").partition(" id--")
    tie_passages(root)
    answers.finish(root)


def _holding_markdown(blocks: Iterable[Node]) -> dict[int, str]:
    """Markdown is read in an element of HTML only if that, and each around it, asks for it.
    Return what to ask for, "span" or "block", by the identity of the tags that need it."""
    modes, around = dict[int, str](), list[tree.Tag]()
    for block in blocks:
        nodes = block.children if isinstance(block, tree.Paragraph) else ()
        if not (isinstance(block, tree.Verbatim) or (nodes and isinstance(nodes[0], tree.Tag))):
            modes |= {id(tag): "block" for tag in around}
        for node in nodes:
            names = [f"/{tag.name}" for tag in around]
            if isinstance(node, tree.Tag) and node.name in names:
                del around[len(names) - 1 - names[::-1].index(node.name) :]
            elif isinstance(node, tree.Tag) and node.name in BLOCK_LEVEL_ELEMENTS:
                around += [node] * (node.name != "hr" and not node.text.endswith("/>"))
            elif isinstance(node, _INLINE) and not node.text.startswith("<"):
                silent = (t for t in around if next(tokenize(t.text)).attr("markdown") is None)
                modes = {id(tag): "span" for tag in silent} | modes
    return modes


class _PageWriter(Writer):
    def __init__(self, page: Page, book: Book) -> None:
        self.page, self.book, self.results = page, book, book.results[page.file.src_uri]
        super().__init__(book.chapters[page.file.src_uri], self.results.values)
        self.questions = {found.id: found for found in questions(self.chapter, self.values)}
        self.modes = _holding_markdown(self.chapter.blocks)

    def page_text(self) -> str:
        if self.chapter.english:  # whose own outputs were checked when they came in
            check_outputs(self.chapter, self.results)
        pieces: list[str] = []
        for index, block in enumerate(self.chapter.blocks):
            if (text := self.write(block)).startswith(("///", " ")):  # part of the block above
                del pieces[-1:]
            pieces += [text, end_of_block(index)]
        text = "\n\n".join(pieces)
        if any(listing.text == "downloads" for listing in self.chapter.find(tree.Generated)):
            return text.replace("WHEEL", downloads.wheel(self.book).name)
        return text

    def write(self, node: Node) -> str:
        match node:
            case tree.Heading():
                return self._heading(node)
            case tree.Tag() if id(node) in self.modes:
                return f'{node.text[:-1]} markdown="{self.modes[id(node)]}">'
            case tree.Table() | tree.Directive() if any(
                tree.INCLUDE in directive.text for directive in node.find(tree.Directive)
            ):
                return self._included(node)
            case tree.Box():
                return self._box(node)
            case tree.Answers():
                return answers.markdown(self.questions[node.name], self, self.book.language)
            case tree.Figure():
                return self._figure(node)
            case Cell():
                return self._code(node) + self._output(node)
            case tree.Value() | tree.Formula():
                return marked(node, super().write(node), self.chapter)
            case tree.Excerpt():
                code = read_excerpt(self.book.root, self.chapter.path, node)
                return fence(code, ".python .excerpt .no-copy")
            case tree.Terms():
                spans = (f'<span id="{term.anchor}"></span>' for term in node.children)
                return f"{''.join(spans)}\n{{.term-anchors}}"
            case tree.Generated():
                return listings.LISTS[node.text](self.page, self.book)
        return super().write(node)

    def _included(self, node: Node) -> str:
        blocks = with_includes(replace(self.chapter, blocks=(node,)), self.book.include).blocks
        own, self.modes = self.modes, _holding_markdown(blocks)
        text, self.modes = self.blocks(blocks), own
        return text

    def _permalink(self, anchor: str) -> str:
        title = self.book.words["permalink"]
        return f"<a class='headerlink' href='#{anchor}' title='{title}'>&para;</a>"

    def _heading(self, heading: tree.Heading) -> str:
        is_title = heading is self.chapter.heading
        words = self.inline(n for n in heading.children if not isinstance(n, tree.Attributes))
        if is_title and not {"`", "$", "<", "["} & set(words):
            words = _AFTER_PARTICLE.sub("<wbr>", words)
        attributes = [part.text.strip("{:}") for part in heading.find(tree.Attributes)]
        start = _number(self.page, self.book) if is_title else "#" * heading.level + " "
        is_named = self.chapter.english or (is_title and heading.anchor != "_1")
        if heading.anchor and is_named:  # else Markdown names it
            attributes.append(f"#{heading.anchor}")
        return start + words.strip() + (f" {{{' '.join(attributes)}}}" if attributes else "")

    def _box(self, box: tree.Box) -> str:
        start, title = box.text, self.write(box.title)
        if box.points:
            start, title = f"{start} graded", title + answers.points(box, self.book.language)
        if box.anchor:
            start += f" id--{box.anchor}"
            # A link in the title of a folded box would be a control within a control.
            title += "" if box.is_folded else self._permalink(box.anchor)
        return f'{start} "{title}"\n\n{indent(self.blocks(box.children[1:]), "    ")}'

    def _code(self, cell: Cell) -> str:
        options, words = cell.options, self.book.words
        roles = {"raises": ".raises", "norun": ".norun", "tests": ".tests"}
        kind = next((roles[option] for option in roles if option in options), ".cell")
        kind += "" if "norun" in options else " .no-copy"  # its own button copies its needs too
        block = fence(cell.code, f".python {kind} #cell-{cell.name}")
        if role := next((role for role in ("check", "tests") if role in options), ""):
            return f'\n??? code {role} "{words[role]}"\n{indent(block, "    ")}'
        if "fold" in options:
            title = words["plotting_code" if self.results.frames(cell.name) else "folded_code"]
            return f'\n??? code "{title}"\n{indent(block, "    ")}'
        return block

    def _output(self, cell: Cell) -> str:
        if not (printed := self.results.printed(cell.name)):
            return ""
        if "table" not in cell.options:
            kind = ".output .message" if {"warns", "raises"} & cell.options.keys() else ".output"
            return fence(printed, f'.text {kind} .no-copy data-output="{cell.name}"')
        header, *rows = split_table(printed)
        columns = zip(*rows, strict=True)
        rule = ["--:" if all(re.match(r"[-+−]?\.?\d", v) for v in c) else "---" for c in columns]
        lines = [map(escape, header), rule, *(map(escape, row) for row in rows)]
        table = "".join(f"| {' | '.join(line)} |\n" for line in lines)
        return f'\n/// html | div.output.table[data-output="{cell.name}"]\n\n{table}\n///\n'

    def _figure(self, figure: tree.Figure) -> str:
        """Return an image, or a slider through several, with its caption."""
        name, frames = figure.cell, self.results.frames(figure.cell)
        image, *caption = figure.children
        urls = [
            get_relative_url(self.book.publish_figure(f["text"]), self.page.url) for f in frames
        ]
        labels = [frame["label"] for frame in frames]
        start = next(cell for cell in self.chapter.cells if cell.name == name).options.get("start")
        index = labels.index(Translator(self.chapter.labels or {})(start)) if start else 0
        width, height = frames[index]["size"]
        described = Writer(self.chapter, self.values).inline(image.children)
        alt = escape(unescape(" ".join(described.split())))
        html = (
            f'<img class="plot" data-figure="{name}" src="{urls[index]}" '
            f'alt="{alt}" width="{width}" height="{height}" loading="lazy">'
        )
        if len(frames) > 1:
            data = escape(json.dumps(list(zip(labels, urls, strict=True))))
            label, shown = escape(image.text), escape(labels[index])
            html += (
                f'<span class="slider"><label hidden>{label} <input type="range" min="0" '
                f'max="{len(frames) - 1}" value="{index}" autocomplete="off" data-frames="{data}">'
                f"</label> <span>{shown}</span></span>"
            )
        text = self.inline(caption).strip() + self._permalink(figure.anchor)
        return f"{html}\n/// figure-caption | #{figure.anchor}\n{text}\n///"
