"""Read the text of a paragraph, a heading, a title or a row of a table."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import turbohtml
from markdown_it.token import Token

from builder.chapter import tree
from builder.chapter.errors import BookError
from builder.chapter.syntax import COMPUTED, LABEL, MARKDOWN
from builder.chapter.tree import Node


@dataclass
class Inline:
    """Reads a page's passages in order. Comments go no further than this."""

    path: str
    environment: dict[str, Any]  # markdown-it's, with the targets of links by reference
    after: str = ""  # the last cell so far that runs
    numbers: dict[str, int] = field(default_factory=dict)
    line: int = 0

    def read(self, line: int, text: str) -> tuple[Node, ...]:
        self.line = line
        return tuple(self._nodes(iter(MARKDOWN.inline.parse(text, MARKDOWN, self.environment, []))))

    def formula(self, line: int, written: str, *, displayed: bool = False) -> tree.Formula:
        """Take off the delimiters, and give a labelled block the next number."""
        if written.startswith(("\\(", "\\[", "$$")):
            tex = written[2:-2] if displayed else written[2:-2].strip()
        else:
            tex = written if displayed else written[1:-1]
        label = ""
        for match in LABEL.finditer(tex):
            at, is_second, label = line + tex.count("\n", 0, match.start()), bool(label), match[1]
            if not re.fullmatch(r"(eq|ineq|def):[a-z0-9-]+", label):
                message = f"the label {label!r} must look like eq:a-name, ineq:… or def:…"
                raise BookError(self.path, at, message)
            if is_second or label in self.numbers or not displayed:
                message = f"{label}: a label is used once, in a block that has no other"
                raise BookError(self.path, at, message)
            self.numbers[label] = len(self.numbers) + 1
        computed = tuple(
            self._computed(line + tex.count("\n", 0, match.start()), match[0])
            for match in COMPUTED.finditer(tex)
        )
        tex, anchor = LABEL.sub("", tex), label.replace(":", "-")
        return tree.Formula(line, tex, computed, anchor, displayed=displayed, label=label)

    def _computed(self, line: int, text: str) -> Node:
        if text.startswith("{{"):
            return tree.Value(line, text[3:-3], after=self.after)
        return tree.Reference(line, text.removeprefix(r"\eqref{")[:-1])

    def _nodes(self, tokens: Iterator[Token]) -> Iterable[Node]:
        for token in tokens:
            line, text = self.line, token.content
            match token.type:
                case "link_close":
                    return
                case "link_open" | "image":
                    is_image = token.type == "image"
                    inner = tuple(self._nodes(iter(token.children or []) if is_image else tokens))
                    title, target = (
                        token.attrs.get("title", ""),
                        token.attrs["src" if is_image else "href"],
                    )
                    yield tree.Link(line, str(title), inner, target=str(target), is_image=is_image)
                    continue
                case "strong" | "em":
                    size = 2 if token.type == "strong" else 1
                    yield tree.Emphasis(line, text[:size], self.read(line, text[size:-size]))
                case "formula":
                    yield self.formula(line, text)
                case "value" | "reference":
                    yield self._computed(line, text)
                case "attributes":
                    anchors = [word[1:] for word in text.strip("{:}").split() if word[0] == "#"]
                    yield tree.Attributes(line, text, anchor="".join(anchors))
                case "html_inline" if text[1] not in "!?":
                    yield _tag(line, text)
                case "literal":
                    yield tree.Literal(line, text)
                case "text" | "html_inline":
                    yield tree.Text(line, text)
            self.line = line + text.count("\n")


def _tag(line: int, text: str) -> tree.Tag:
    token = next(iter(turbohtml.tokenize(text)))
    name = "/" * text.startswith("</") + (token.tag or "")
    anchor, target = token.attr("id") or "", token.attr("href") or token.attr("src") or ""
    return tree.Tag(line, text, anchor=anchor, name=name, target=target)
