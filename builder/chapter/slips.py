"""Refuse what Markdown would accept, but would show otherwise than its author meant."""

import ast
import re
from collections.abc import Iterator

from builder.chapter import tree
from builder.chapter.errors import BookError
from builder.chapter.syntax import COMPUTED
from builder.chapter.tree import KINDS, Chapter, Node

Slip = tuple[int, str]
# The kinds of box that any MkDocs site has.
_STANDARD = "abstract bug danger failure info question quote success tip warning"
_NEED_NO_END = (
    "area br col dd dt embed hr img input li option p source tbody td th thead tr track wbr"
)
_NO_LISTING = re.compile(r"```|~~~|<!--|!!! |\?\?\? |\{\{ |\$\$|\$\S[^$]*\$(?![\w{(])")
_VALUE = "a computed value needs spaces inside its braces, and must stay on one line"
_IN_TEXT = {
    r"\$": r"stray $: write $x$ without inner spaces, $$ on lines of its own, and \$ for a dollar",
    r"<!--": "this comment is not closed; one with blank lines must start its own line",
    r"(?!<!--)[<＜] ?[!！] ?[-–—－]|<--.*-->|-->$|^%+ |^\[[^\]]+\]: *(?:#|<>)|^\[comment\]:": (
        "a comment is written <!-- like this -->, with no arrow inside"
    ),
    r"^(?:[Ss]olutions?: *(?:hidden|shown)|moved_from:)": (
        "settings stand between two lines of ---, from the very first line of the page"
    ),
    r"\n *(?:[-+*]|1\.) ": "a list needs a blank line above it; else break the line elsewhere",
    r"\{\{|｛｛|\{[^{}]+:[+,]*\.\d[ef%] ?\}": _VALUE,
    r"\\[A-Za-z]+\{|(?<![\w:.\\])\\[a-z]{2}": (
        r"TeX works only between dollars; cite an equation with \eqref{eq:name}"
    ),
    r"python name=": "this cell would never run; open it with ```python on a line of its own",
    rf"^ *(?:!!!|\?\?\?|[!?！？]+ ?(?:{'|'.join(KINDS)})\b|\[![A-Z]+\])": (
        'a box starts as in !!! theorem "Its title", no further in than the text above'
    ),
    r"\[\^[^\]\s]+\]": "footnotes do not exist here; use a ??? note box",
    r"\]\([^)\s]*\)|[\]】)] ?[(（\[][^\s()]*\.md\b": "this link is not one; check its brackets",
    r"(?<![A-Za-z\]])\[[^\]]+\]\[[^\]\s]*\]": "this link is not one; define its [reference]",
    r"\| *:?--+:? *\||^\| ": "this table is not one; it needs a blank line above, and none inside",
    r'\*\*|~~|```|^(?:=== "|/// (?!html|figure-caption))': (
        "this Markdown would be printed as it stands"
    ),
    r"^\[[ x]\] ": "a choice is an item of a list, directly in a question or an exercise",
}
_IN_TEX = {
    r"(?<!\\)(?:\\\\)*%|<!--": r"the rest of this line would be lost; write a percent sign as \%",
    r"(?<![\w^}\]])\{\{[^{}\\]*\}\}": _VALUE,  # unless they hold an argument, as in x^{{2}}
    r"\{\{(?:[^{}\\]*:[+,.\d]+[a-z%]? ?|[a-z_]{3}[^{}\\]*)\}\}": _VALUE,
}


def check(chapter: Chapter) -> None:
    """Raise at the first slip of the page."""
    nodes = (node for node in chapter.find(Node) if not isinstance(node, tree.Text))
    found = [*_between(chapter.blocks), *(slip for node in nodes for slip in _of(node, chapter))]
    found += _unpaired(chapter.find(tree.Tag))
    for line, text in enumerate(chapter.source.split("\n"), 1):
        if text.startswith(("<<<<<<< ", ">>>>>>> ")):
            raise BookError(chapter.path, line, "a merge has left this marker of a conflict")
    for block in chapter.wrong if chapter.english else ():
        found.append((block.line, "wrong answers stand in the English page alone"))
    if found:
        raise BookError(chapter.path, *min(found))


def _of(node: Node, chapter: Chapter) -> Iterator[Slip]:
    problem = ""
    match node:
        case tree.Formula():
            found = in_text(COMPUTED.sub("1", node.text), _IN_TEX)
            yield from ((node.line + line, problem) for line, problem in found)
        case tree.Tag() | tree.Link() if "{{ " in node.text or "<!--" in node.text:
            problem = "a comment or a computed value cannot stand in a tag, or in a link's title"
        case tree.Attributes() if node.text.endswith("#}") and "{#" in node.text:
            problem = "a comment is written <!-- like this -->"
        case tree.Term():
            yield from ((node.line, problem) for _, problem in in_text(node.text))
        case tree.Figure(children=(_, tree.Attributes(), *_)):
            problem = "these attributes would be printed; a figure's size is set in its cell"
        case tree.Passage() | tree.Emphasis() | tree.Link():
            yield from _in_prose(node)
            if isinstance(node, tree.Heading) and node.find(tree.Formula):
                problem = "a formula in a heading would show raw in the contents"
            elif isinstance(node, tree.Link) and node.is_image and not node.children:
                problem = "an image needs alt text"
        case tree.Literal() if node.text.startswith("``") and "\n" in node.text:
            if not node.text.rpartition("\n")[2].strip("` "):
                problem = "this fence is indented too far, or has too few backticks"
        case tree.Reference() if node.text not in chapter.numbers:
            problem = f"no equation of this page has the label {node.text!r}"
        case tree.Tag(name="img") if "alt=" not in node.text:
            problem = "an image needs alt text"
        case tree.Table():
            yield from _in_table(node)
        case tree.List() if node.children[0].text not in ("-", "+", "*", "1."):
            problem = "this list would count from 1; indent what interrupts it by four spaces"
        case tree.Box() if node.kind not in (*KINDS, *_STANDARD.split()):
            problem = f"{node.kind!r} is no kind of box; the kinds are {', '.join(KINDS)}"
        case tree.Box() if not node.text.isascii() or not node.text.islower():
            problem = 'this title would be lost; put it in quotes, as in !!! note "Its title"'
        case tree.Box() | tree.Item() | tree.Quote() | tree.Option():
            yield from _between(node.children)
        case tree.Cell() if "check" in node.options:
            yield from _in_check(node)
    if problem:
        yield node.line, problem


def in_text(text: str, patterns: dict[str, str] = _IN_TEXT) -> Iterator[Slip]:
    """Yield the syntax in `text` that would not work, with its line, counted from 0."""
    if re.search("|".join(patterns), text, re.M):
        for pattern, problem in patterns.items():
            if match := re.search(pattern, text, re.M):
                near = text[max(match.start() - 20, 0) : match.end() + 20]
                yield text.count("\n", 0, match.end()), f"{problem}, in {near!r}"


def _in_prose(parent: Node) -> Iterator[Slip]:
    for node in parent.children:
        if isinstance(node, tree.Text):  # which starts a line only if it is the first
            text = node.text if node is parent.children[0] else f"…{node.text}"
            yield from ((node.line + line, problem) for line, problem in in_text(text))
    nodes = [*parent.children, Node(0)]
    for before, node, after in zip([Node(0), *nodes], nodes, nodes[1:], strict=False):
        if isinstance(node, tree.Attributes) and node.anchor and before.text.endswith(" "):
            if not isinstance(parent, tree.Heading):
                yield node.line, f"{node.text} would be printed; give it a line of its own"
        elif isinstance(node, tree.Emphasis) and isinstance(before, tree.Text):
            if _is_arithmetic(before.text, tree.plain(node.children), after.text):
                yield node.line, r"these asterisks would vanish; write × or \*, or use a formula"
        elif node.text == "\\[" and after.text[:1].isspace():
            yield node.line, "a displayed formula needs lines of its own, and a blank one above"


def _is_arithmetic(before: str, stressed: str, after: str) -> bool:
    """Tell ``a*b*c``, ``2*pi*r`` and ``(x*, y*)`` from ``un*believ*able`` and ``**k**th``."""
    sides = before[::-1].partition("(")[0], stressed, after
    left, first, right = (re.findall(r"^[A-Za-zα-ω\d()]*", side)[0] for side in sides)
    if not first:  # two letters, each with a star
        return len(left) == 1 and left.isalpha() and bool(re.search("[A-Za-zα-ω]$", stressed))
    is_word = re.fullmatch("[A-Za-z]+", left + stressed + right.rstrip(")"))
    return bool(left) and (not is_word or [len(left), len(stressed), len(right)].count(1) > 1)


def _unpaired(tags: list[tree.Tag]) -> Iterator[Slip]:
    """In ``a<b and c>d``, a browser sees a tag."""
    waiting: list[tree.Tag] = []
    for tag in (tag for tag in tags if not tag.text.endswith("/>")):
        opening = [other for other in waiting if tag.name == f"/{other.name}"]
        if opening:
            waiting.remove(opening[-1])
        else:
            waiting.append(tag)
    for tag in waiting:
        has_bare_words = len(tag.text.split()) > 1 and "=" not in tag.text
        if tag.name not in _NEED_NO_END.split() or has_bare_words:
            yield tag.line, rf"{tag.text} would vanish as a tag that has no pair; write < as \<"


def _in_table(table: Node) -> Iterator[Slip]:
    columns = len(table.text.strip("| ").split("|"))
    if len(table.children[0].children) < columns:
        yield table.line, f"this header has fewer entries than the {columns} of its rule"
    for row in table.children:
        divisible = (n for n in tree.walk([row]) if not isinstance(n, tree.Literal | tree.Value))
        if any("|" in node.text.replace("\\|", "") for node in divisible):
            yield row.line, r"a bar would end this entry; write \|, or in a formula \mid or \lvert"
        elif len(row.children) > columns:
            yield row.line, rf"this row overflows the table's {columns} columns; write a bar as \|"


def _between(blocks: tuple[Node, ...]) -> Iterator[Slip]:
    """Indented text is shown as code, which is seldom meant after a box, or of a fence."""
    box = None
    for block in blocks:
        if isinstance(block, tree.Box | tree.Heading | tree.Cell):
            box = block if isinstance(block, tree.Box) else None
        elif isinstance(block, tree.Verbatim) and block.text.startswith(" "):
            if box:
                yield block.line, f"this is indented, but the box of line {box.line} has ended"
            elif _NO_LISTING.search(block.text):
                yield block.line, "this is indented too far, and would be printed as code"


def _in_check(cell: tree.Cell) -> Iterator[Slip]:
    """A check needs an `assert`, a `raise`, or a call such as `assert_allclose`, that is run."""
    try:
        module = ast.parse(cell.code)
    except SyntaxError:  # which the kernel reports
        return
    called = {node.id for node in ast.walk(module) if isinstance(node, ast.Name)}
    run = (s for s in module.body if not isinstance(s, ast.FunctionDef) or s.name in called)
    nodes = [node for statement in run for node in ast.walk(statement)]
    for node in nodes:
        if isinstance(node, ast.stmt) and _is_idle(node):
            yield cell.line + node.lineno, "this line cannot fail; assert a claim that may be false"
            return
    if "norun" in cell.options or not any(map(_asserts, nodes)):
        yield cell.line, "this check cannot fail: it must run, and hold an assertion"


def _asserts(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return bool(re.search(r"assert|\bexpect$", ast.unparse(node.func)))
    return isinstance(node, ast.Assert | ast.Raise)


def _is_idle(statement: ast.stmt) -> bool:
    """Say whether a claim lacks its `assert`, or is true whatever it says, as a tuple is."""
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(attr=name) | ast.Name(name))):
            return name in ("all", "allclose", "array_equal", "isclose")
        case ast.Assert(ast.Constant(value)):
            return bool(value)
        case ast.Assert(ast.Tuple() | ast.GeneratorExp() | ast.JoinedStr()):
            return True
        case ast.Assert(ast.ListComp(ast.Compare()) | ast.Attribute(attr="all" | "any")):
            return True
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Compare)
