"""Write a tree as plain Markdown, with its values and equation numbers filled in."""

import re
from collections.abc import Iterable, Mapping
from string import ascii_uppercase as LETTERS
from textwrap import indent

from builder.chapter import tree
from builder.chapter.syntax import COMPUTED
from builder.chapter.tree import Chapter, Node

_NUMBER = re.compile(r"[-+]?[\d,.]+(?:e[-+]\d+|%)?")
# What a renderer would take for the start of a tag or of attributes, or for a heading's marks.
_SWALLOWED = re.compile(r"<(?=[A-Za-z/?!])|\{|^#(?=\d)|#(?= *$)", re.M)
_TAKES_ARGUMENT = re.compile(r"(?:[\^_] *|\\[A-Za-z]+|[}\]])\Z")


def escape(text: str) -> str:
    """Return `text` in a form that Markdown and HTML, attributes included, show as it is."""
    return re.sub(r"[^\w ,.\x80-\U0010ffff]|_", _entity, text)


def _entity(match: re.Match[str]) -> str:
    return f"&#{ord(match[0])};"


class Writer:
    """Writes what all editions share. Each adds its own boxes, figures and cells to `write`."""

    def __init__(self, chapter: Chapter, values: Mapping[str, Mapping[str, str]]) -> None:
        self.chapter, self.values = chapter, values

    def inline(self, nodes: Iterable[Node]) -> str:
        return "".join(map(self.write, nodes))

    def blocks(self, nodes: Iterable[Node]) -> str:
        pieces, before = [""], Node(0)
        for node in nodes:
            if isinstance(before, tree.List) and isinstance(node, tree.List):
                pieces.append("\n\n<!-- -->")  # else Python-Markdown would join them
            before = node
            first = node.children[0] if isinstance(node, tree.List) else node
            is_tight = isinstance(first, tree.Item) and first.tight and "\n\n" not in pieces[-1]
            pieces += ["\n" if is_tight else "\n\n", self.write(node)]
        return "".join(pieces).strip("\n")

    def write(self, node: Node) -> str:
        match node:
            case tree.Text():
                return _SWALLOWED.sub(_entity, node.text)
            case tree.Literal(text="\\$"):
                return "<span>&#36;</span>"  # the span keeps Jupyter from pairing two of them
            case tree.Literal(text="\\<"):
                return "&lt;"
            case tree.Value():
                return _as_text(self.values[node.after][node.text])
            case tree.Formula():
                return self._formula(node)
            case tree.Reference():
                return f"[({self.chapter.numbers[node.text]})](#{node.target})"
            case tree.Emphasis():
                return node.text + self.inline(node.children) + node.text
            case tree.Link():
                target = f"<{node.target}>" if set(" ()") & set(node.target) else node.target
                title = f' "{escape(node.text)}"' if node.text else ""
                return f"{'!' * node.is_image}[{self.inline(node.children)}]({target}{title})"
            case tree.Heading():
                return f"{'#' * node.level} {self.inline(node.children).strip()}"
            case tree.Passage():
                return self.inline(node.children).strip()
            case tree.Row():
                return f"| {' | '.join(map(self.write, node.children))} |"
            case tree.Table():
                header, *rows = map(self.write, node.children)
                return "\n".join([header, node.text, *rows])
            case tree.List():
                return self.blocks(node.children)
            case tree.Item():
                text = indent(self.blocks(node.children), "    ").lstrip()
                is_fence = text.startswith(("```", "~~~"))  # which needs a line of its own
                return f"{node.text} \n\n    {text}" if is_fence else f"{node.text} {text}"
            case tree.Quote():
                return quoted(self.blocks(node.children))
            case tree.Answers():  # what is asked, and nothing of the answer
                prompts = [self.write(option.children[0]) for option in node.children]
                if node.kind in ("choice", "several"):
                    prompts = [f"**{LETTERS[i]}.** {text}" for i, text in enumerate(prompts)]
                return "\n\n".join(prompts)
            case tree.Number():
                return self.write(node.children[0])
            case tree.Anchor():
                return f'<span id="{node.anchor}"></span>'
        return node.text

    def tex(self, formula: tree.Formula) -> str:
        computed = iter(formula.children)

        def filled(match: re.Match[str]) -> str:
            if isinstance(node := next(computed), tree.Value):
                tex = _as_tex(self.values[node.after][node.text])
                # Of x^{{ n }}, TeX would raise one digit. But x_{1}{{ b:+.1f }} is a sum.
                is_argument = _TAKES_ARGUMENT.search(formula.text, 0, match.start())
                is_term = is_argument and is_argument[0] in "}]" and ":+" in node.text
                return f"{{{tex}}}" if is_argument and not is_term else tex
            return rf"\text{{({self.chapter.numbers[node.text]})}}"

        tex = re.sub(r"\n\s*\n", "\n", COMPUTED.sub(filled, formula.text))
        if formula.label:
            return f"{tex.rstrip()} \\tag{{{self.chapter.numbers[formula.label]}}}\n"
        return tex

    def _formula(self, formula: tree.Formula) -> str:
        if not formula.displayed:
            return f"${self.tex(formula)}$"
        anchor = f'<span id="{formula.anchor}" class="equation-anchor"></span>\n\n'
        return f"{anchor if formula.label else ''}$${self.tex(formula)}$$"


def quoted(text: str, depth: int = 1) -> str:
    return "\n".join(("> " * depth + line).rstrip(" ") for line in text.split("\n"))


def _as_text(value: str) -> str:
    if not _NUMBER.fullmatch(value):
        return escape(value)
    return f"${_as_tex(value)}$" if "e" in value else value.replace("-", "\N{MINUS SIGN}")


def _as_tex(value: str) -> str:
    if not _NUMBER.fullmatch(value) and not re.fullmatch(r"-?\d+/\d+", value):
        text = re.sub(r"[^\w ,.]|_", lambda match: rf"\char{ord(match[0])}{{}}", value)
        return rf"\text{{{text}}}"
    value = re.sub(r"e(.+)", lambda match: rf"\times10^{{{int(match[1])}}}", value)
    return value.replace(",", "{,}").replace("%", r"\%")
