"""Hold a translation against its original: block by block, they must say the same."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from unicodedata import normalize

from builder.chapter import tree
from builder.chapter.errors import BookError
from builder.chapter.labels import PLACE
from builder.chapter.tree import Chapter, Node, remembered

_NUMBER = re.compile(
    r"(?:(?<![\w)])[-−]|(?<= )–)?(?:(?<![\w.)])\.)?\d+(?:,\d{3}(?!\d))*(?:\.\d+)*(?:e-?\d+|%)?",
    re.ASCII,
)
_TRANSLATED = re.compile(r"\\text\{[^{}]*\}|\\q?quad|\\[,;! ]|\s")
_PUNCTUATION = re.compile(r"[.,;，。；](?=\\\\|\\end|$)")
# What one language may say in words: a small whole number, or a formula that states nothing.
_SMALL = re.compile(r"1?\d|[1-9]0+|[≤≥]")
_STATEMENT = re.compile(r"[=<>]|\\(?:[lgn]eq?|approx|in|to)\b|\d\.\d")


def twinned(blocks: Iterable[Node]) -> list[Node]:
    """Leave out the prose that is marked as belonging to one language."""
    prose = tree.Paragraph | tree.List | tree.Table | tree.Directive
    return [b for b in blocks if not (tree.UNTWINNED in b.marks and isinstance(b, prose))]


@remembered
def check_values(translation: Chapter) -> None:
    """Only the English values are computed, so a stale translation cannot break that page."""
    english = translation.english or translation
    computed = {(value.after, value.text) for value in english.find(tree.Value)}
    for value in translation.find(tree.Value):
        if (value.after, value.text) not in computed:
            message = f"the value {{{{ {value.text} }}}} is missing from {english.path}"
            raise BookError(translation.path, value.line, message)


@remembered
def differences(translation: Chapter) -> list[BookError]:
    """Return all of them, up to the first in the structure, after which no blocks are pairs."""
    english, found = translation.english or translation, []
    ends = (("the end of the page", Node(c.source.count("\n"))) for c in (translation, english))
    last, last_english = ends
    for ours, theirs in zip_longest(_outline(translation.blocks), _outline(english.blocks)):
        (kind, block), (wanted, original) = ours or last, theirs or last_english
        unlike = [(kind, wanted)] if kind != wanted else _unlike(block, original)
        for has, other in unlike:
            message = f"has {has} where {english.path}:{original.line} has {other}"
            found.append(BookError(translation.path, block.line, message))
        if kind != wanted:
            break
    for label in translation.phrases or ():
        numbers = (_numbers(PLACE.sub(" ", text)) for text in (label.translation, label.english))
        for has, other in _compare("numbers", *numbers):
            message = f"this label has {has} where its English has {other}"
            found.append(BookError(translation.path, label.line, message))
    return found


def _outline(blocks: Iterable[Node], depth: int = 0) -> Iterator[tuple[str, Node]]:
    for block in twinned(blocks):
        yield _describe(block) + (f" at depth {depth}" if depth else ""), block
        if not isinstance(block, tree.Passage | tree.Formula | tree.Number):
            yield from _outline(block.children, depth + 1)


def _describe(block: Node) -> str:
    match block:
        case tree.Heading():
            return f"a heading of level {block.level}"
        case tree.Box():
            return f"the box {block.text!r}"
        case tree.Cell():
            return f"the cell {block.name!r}"
        case tree.Figure():
            return f"the figure {block.cell!r}"
        case tree.Formula() if block.label:
            return f"the equation {block.label}"
        case tree.Excerpt() | tree.Generated() | tree.Item():
            return f"the {type(block).__name__.lower()} {block.text!r}"
    return f"a {type(block).__name__.lower()}"


def _unlike(block: Node, original: Node) -> Iterator[tuple[str, str]]:
    if isinstance(block, tree.Passage | tree.Formula | tree.Term | tree.Number | tree.Verbatim):
        ours, theirs = _contents(block), _contents(original)
        for name in ours:
            if ours[name] != theirs[name]:
                yield from _compare(name, ours[name], theirs[name])


def _contents(block: Node) -> dict[str, list[str]]:
    values, links, formulas, numbers = list[str](), list[str](), list[str](), list[str]()
    for node in tree.walk([block]):
        match node:
            case tree.Literal() if re.match(r"<\w+://", node.text):
                links.append(node.text[1:-1])
            case tree.Literal() | tree.Verbatim():  # less names, such as float32
                numbers += _numbers(re.sub(r"\b[A-Za-z_]\w*", "", node.text, flags=re.ASCII))
            case tree.Text() | tree.Term():
                numbers += _numbers(node.text) + re.findall("[≤≥]", node.text)
            case tree.Formula() if _NUMBER.fullmatch(node.text):
                numbers += _numbers(node.text)
            case tree.Formula():
                numbers += _numbers(" ".join(_TRANSLATED.findall(node.text)))
                if (tex := _PUNCTUATION.sub("", _TRANSLATED.sub("", node.text))) not in formulas:
                    formulas.append(tex)
            case tree.Value():
                values.append(f"{{{{ {node.text} }}}}")
            case tree.Link() | tree.Tag() if node.target:
                links.append(node.target)
            case tree.Reference():
                links.append(node.text)
    return {"values": values, "links": links, "formulas": formulas, "numbers": numbers}


def _numbers(text: str) -> list[str]:
    """Read full-width digits and exponents too, and spell each number in one way."""
    text = normalize("NFKC", re.sub(r"[，）…]|(?<=\d)(?=[¹²³⁰-⁹¼-¾])", " ", text))
    found = (re.sub("[−–]", "-", number).replace(",", "") for number in _NUMBER.findall(text))
    return [re.sub(r"(?<!\d)\.", "0.", number) for number in found]


def _compare(name: str, ours: list[str], theirs: list[str]) -> Iterator[tuple[str, str]]:
    """Values keep their order. The rest follows each language's own, and may be said twice."""
    if name != "values":
        unmatched = set(ours) ^ set(theirs)
        more, fewer = Counter(ours) - Counter(theirs), Counter(theirs) - Counter(ours)
        is_replaced = more and fewer and unmatched
        if not is_replaced and all(_may_be_words(name, item) for item in unmatched):
            return
        ours, theirs = list(more), list(fewer)
    yield (f"the {name} {', '.join(ours)}" if ours else f"no {name}"), ", ".join(theirs) or "none"


def _may_be_words(name: str, item: str) -> bool:
    if name == "formulas":
        return not _STATEMENT.search(item)
    return name == "numbers" and bool(_SMALL.fullmatch(item))
