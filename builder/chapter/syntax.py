"""The book's Markdown for markdown-it: CommonMark, with boxes, formulas and computed values.

Python-Markdown renders the pages, so where the two differ these rules follow that. Text keeps its
source, entities and line breaks included, and so can be written again as it was.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_block import StateBlock, html_block, list_block, reference
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.front_matter import front_matter_plugin

_BOX = re.compile(
    r'(?P<start>(?:!!!|\?\?\?\+?) ?(?P<kind>[\w-]+)(?: +[\w-]+)*)(?: +"(?P<title>.*)")?'
    r"(?: +points=(?P<points>.*))? *$",
    re.M,
)
_DISPLAY = re.compile(
    r"(?:\$\$(?:(?!\$\$).)+\$\$|\\\[(?:(?!\\\]).)+\\\]|\\begin(\{\w+\*?\}).+?\\end\1) *$",
    re.M | re.S,
)
_HEADING = re.compile(r"(?!#\d)(#{1,6})(?!#)(.*?)(?:[ \t]#+|##+)?[ \t]*$", re.M)
_SECOND_LABEL = re.compile(r"(\s)\[([^]]+)\](?![(\[])")
_BRACKETED = re.compile(r"\d+\)")  # which starts no list
_FENCES, _BLOCKS = ("```", "~~~"), ("$$", "!!!", "???", "- ", "* ", "1. ", "| ", "#")
_CODE = r"(?P<ticks>`+).+?(?<!`)(?P=ticks)(?!`)"
_NOT_PROSE = r"<code>[^<{]*</code>|<(?P<tag>script|style)\b(?:(?!<!--).)*?</(?P=tag)>"
_PRICES = r"\d[\d,.]*+[^\\$=<^_]+\$\d"  # as in $5-$10
_FORMULA = rf"\$(?![\s$]|{_PRICES})(?:\\.|[^\\$])+?(?<!\s)\$|\\\(.+?\\\)"
_VALUE = r"\{\{ [^\n]+? \}\}"
# Each group's name becomes the type of a token.
COMPUTED = re.compile(rf"(?P<value>{_VALUE})|(?P<reference>\\eqref\{{[^}}]*\}})")
COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.S)
LABEL = re.compile(r"\\label\{([^}]*)\}")
_STRESSED = rf"`[^`]*`|<!--.*?-->|{_FORMULA}|{_VALUE}|\\.|[^*]"
_INLINE = re.compile(
    rf"(?P<comment>{COMMENT.pattern})|{COMPUTED.pattern}|(?P<formula>{_FORMULA})"
    rf"|(?P<literal>{_CODE}|\\[^\w\s]|\\_|<(?:\w+://|[\w.:+-]+@)[^\s<>]+>|{_NOT_PROSE})"
    r"|(?P<attributes>\{(?::| *#| *\.[A-Za-z]| *[a-z][a-z-][\w-]*=)[^{}\n]*\})"
    rf"|(?P<strong>\*\*(?!\s)(?>{_STRESSED}|\*[^*]+\*|\*(?!\*))++(?<!\s)\*\*)"
    rf"|(?P<em>\*(?!\s)(?>{_STRESSED})++(?<!\s)\*)",
    re.S,
)


def _start(state: StateBlock, line: int) -> int:
    return state.bMarks[line] + state.tShift[line]


def _box(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    opening = _BOX.match(state.src, _start(state, start))
    if not opening or silent:
        return bool(opening)
    indent, stop = state.sCount[start] + 4, start + 1
    while stop < end and (state.isEmpty(stop) or state.sCount[stop] >= indent):
        stop += 1
    token = state.push("box_open", "div", 1)
    token.map, token.meta = [start, stop], opening.groupdict()
    if stop < end:  # what follows is half indented, or carries on the box's last paragraph
        runs_on = not state.isEmpty(stop - 1) and state.src[_start(state, stop)] not in "!?#`~<"
        token.meta["leaks"] = runs_on or state.sCount[stop] > state.sCount[start]
    outer = state.blkIndent, state.lineMax
    state.blkIndent, state.lineMax = indent, stop
    state.md.block.tokenize(state, start + 1, stop)
    state.blkIndent, state.lineMax = outer
    state.push("box_close", "div", -1)
    state.line = stop
    return True


def _display(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    formula = _DISPLAY.match(state.src, _start(state, start))
    if not formula or (stop := start + formula[0].count("\n") + 1) > end:
        return False
    if not silent:
        token = state.push("display", "div", 0)
        token.map, token.content = (
            [start, stop],
            state.getLines(start, stop, state.blkIndent, False),
        )
        state.line = stop
    return True


def _heading(state: StateBlock, start: int, _: int, silent: bool) -> bool:
    """It needs no space after its marks, and may end in C#. But #1 is a number."""
    heading = not state.is_code_block(start) and _HEADING.match(state.src, _start(state, start))
    if heading and not silent:
        token = state.push("heading", f"h{len(heading[1])}", 0)
        token.map, token.content, state.line = [start, start + 1], heading[2].strip(), start + 1
    return bool(heading)


def _list(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A line of a paragraph may start with + or -, as one in a long formula does."""
    is_in_prose = silent and state.parentType == "paragraph" and state.listIndent < 0
    has_bracket = _BRACKETED.match(state.src, _start(state, start))
    return not (is_in_prose or has_bracket) and list_block(state, start, end, silent)


def _html(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A fence ends a run of tags, and so does any block within ``<div markdown>``."""
    first = state.src[_start(state, start) : state.eMarks[start]]
    if first.startswith("<") and not first.startswith(("<!--", "<pre", "<script", "<style")):
        starts = _FENCES + _BLOCKS if " markdown" in first else _FENCES
        for line in range(start + 1, end):
            text = state.src[_start(state, line) : state.eMarks[line]]
            if not text or text.startswith(("<!--", *starts)):
                end = line
                break
    return html_block(state, start, end, silent)


def _inline(state: StateInline, silent: bool) -> bool:
    if not (match := _INLINE.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push(str(match.lastgroup), "", 0).content = match[0]
    state.pos = match.end()
    return True


def _spaced_link(state: StateInline, _: bool) -> bool:
    """Move the space of ``[words] [name]`` into the name, for the rule of links to find."""
    start, defined = state.pos + (state.src[state.pos] == "!"), state.env.get("references")
    if defined and state.src.startswith("[", start):
        end = state.md.helpers.parseLinkLabel(state, start) + 1
        if end and (second := _SECOND_LABEL.match(state.src, end, state.posMax)):
            words, name = map(normalizeReference, (state.src[start + 1 : end - 1], second[2]))
            if name in defined and words not in (*defined, "", *"X=?"):  # nor a choice's mark
                state.src = f"{state.src[:end]}[{second[1]}{state.src[end + 2 :]}"
    return False


class _Markdown(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        return url

    def validateLink(self, url: str) -> bool:
        return True


MARKDOWN = _Markdown("commonmark", {"maxNesting": 100}).use(front_matter_plugin)
MARKDOWN.disable(["newline", "escape", "backticks", "emphasis", "autolink", "entity"])
MARKDOWN.block.ruler.before("fence", "box", _box, {"alt": ["paragraph", "blockquote"]})
MARKDOWN.block.ruler.before("fence", "display", _display)
MARKDOWN.block.ruler.at("heading", _heading, {"alt": ["paragraph", "reference", "blockquote"]})
MARKDOWN.block.ruler.at("list", _list, {"alt": ["paragraph", "reference", "blockquote"]})
MARKDOWN.block.ruler.at("html_block", _html, {"alt": ["paragraph", "reference", "blockquote"]})
MARKDOWN.block.ruler.at("reference", reference, {"alt": ["paragraph"]})
MARKDOWN.inline.ruler.after("text", "book", _inline)
MARKDOWN.inline.ruler.before("link", "spaced_link", _spaced_link)
MARKDOWN.inline.terminator_re = re.compile(r"[!$*<\[\\\]`{]")  # where a rule may start
