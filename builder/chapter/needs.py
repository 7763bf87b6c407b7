"""Find the earlier statements that a cell needs, so that it can be run or copied alone.

A statement is needed if it binds a name that needed code reads, or may change such a name's
object: by assigning to a part of it, by a call whose result is thrown away, or by drawing from a
random generator. Printing and plotting change nothing. Checks and tests are never needed.

This module also runs in the browser, on edited code, and imports only the standard library.
"""

import ast
import builtins
import re
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Protocol

from builder.chapter.statements import (
    Names,
    Statement,
    bound_by,
    called,
    is_file,
    names_in,
    statements,
)

_DRAWING = ("matplotlib", "mpl_toolkits", "slm_core.plot")
_WITH_THE_WHEEL = {"slm_core", "numpy", "scipy", "matplotlib", "mpl_toolkits", "joblib", "tqdm"}
_ON_PYPI = {"sklearn": "scikit-learn", "dask": "dask[distributed]", "imblearn": "imbalanced-learn"}
_remembered = lru_cache(maxsize=32_768)  # with room for every cell and value of the book
_statements = _remembered(statements)


class Code(Protocol):
    """A cell."""

    @property
    def name(self) -> str: ...
    @property
    def code(self) -> str: ...
    @property
    def options(self) -> Mapping[str, str]: ...


@dataclass(frozen=True)
class Need:
    """One statement of an earlier cell."""

    cell: str
    line: int  # where `code` starts in that cell
    code: str
    is_import: bool
    reaches_out: bool  # it changes a setting or uses a file, so its variables are not all it leaves


@dataclass(frozen=True)
class Trace:
    """Some code's needs, and the names through which a new statement could become one."""

    needs: list[Need]
    variables: set[str]  # with the files, and the functions that change any of them
    tools: set[str]  # what is imported or built in


@dataclass(frozen=True)
class _Effect:
    reads: set[str]
    changes: set[str]
    sets: set[str]  # the modules whose settings it changes


_Step = tuple[str, Statement, _Effect, str]  # a cell's name, its statement, and that one's text


class _Scope:
    """What is known of the names at one point of a chapter."""

    def __init__(self) -> None:
        self.modules: set[str] = set()  # all that an import bound
        self.drawing: set[str] = set()  # pyplot, figures and axes
        self.streams = {"rng"}
        self.functions: dict[str, Names] = {}

    def copy(self) -> "_Scope":
        twin = _Scope()
        vars(twin).update({name: known.copy() for name, known in vars(self).items()})
        return twin

    def enter(self, statement: Statement) -> None:
        bound = statement.now.binds
        draws = bool(statement.now.reads & self.drawing)
        for known in (self.modules, self.drawing, self.streams):
            known -= bound - {"rng"}
        self.functions.update(dict.fromkeys(bound, statement.later))
        if statement.is_import:
            self.modules |= bound
            self.drawing |= {
                name for name, path in _aliases(statement.nodes[0]) if path.startswith(_DRAWING)
            }
        elif statement.makes_stream:
            self.streams |= bound
        elif draws:
            self.drawing |= bound

    def effect(self, *parts: Names) -> _Effect:
        """Add up the parts, and the chapter's functions that they may call."""
        reads, changes, sets = set[str](), set[str](), set[str]()
        pending = list(parts)
        while pending:
            names = pending.pop()
            pending += [
                self.functions[name] for name in names.reads - reads & self.functions.keys()
            ]
            reads |= names.reads
            changes |= names.changes
            # Axes that the same statement binds are not known yet.
            drawing = self.drawing | (names.binds if names.reads & self.drawing else set())
            for command in names.commands:
                owner, arguments = command.owner, command.arguments
                if command.is_method and owner not in self.modules:
                    is_built_in = owner in vars(builtins) and owner not in self.functions
                    changes |= {*filter(is_file, arguments), *([] if is_built_in else [owner])}
                if owner in drawing or arguments & drawing:
                    changes |= arguments & drawing - self.modules
                elif owner in self.modules and arguments <= self.modules | vars(builtins).keys():
                    sets.add(owner)
                elif owner in self.modules | self.streams or self._changes_arguments(owner):
                    changes |= arguments - self.modules
        sets |= {name for part in parts for name in part.changes & self.modules if name.islower()}
        return _Effect(reads, changes - self.modules | reads & self.streams, sets)

    def _changes_arguments(self, name: str) -> bool:
        return name in self.functions and self.functions[name].changes_arguments


def needs(earlier: Sequence[Code], code: str, files: Collection[str] = ()) -> list[Need]:
    """Return the statements of the `earlier` cells that `code` needs, in order.

    `files` names the data files that are already there, and which no statement need write.
    """
    return trace(earlier, code, files).needs


def trace(earlier: Sequence[Code], code: str, files: Collection[str] = ()) -> Trace:
    usable = [cell for cell in earlier if not {"check", "tests"} & cell.options.keys()]
    scope, steps = _analyse(tuple((c.name, c.code, "raises" in c.options) for c in usable))
    scope, wanted, own = scope.copy(), set[str](), set[str]()
    for statement in _statements(code):
        scope.enter(statement)
        own |= statement.now.binds - statement.now.reads
        wanted |= scope.effect(statement.now, statement.later).reads - own
        own |= statement.now.binds

    found, perhaps, current, read = [], set[str](), None, set(wanted)
    for cell, statement, effect, text in reversed(steps):
        if cell != current:
            current, perhaps = cell, set()
        binds, sought = statement.now.binds, (wanted | perhaps).difference(files)
        if not ((binds | effect.changes | effect.sets) & sought or "*" in binds):
            continue
        if statement.is_import:
            text = _import_only(statement, sought | {"*"})
        out = bool(effect.sets) or any(map(is_file, effect.reads)) or "read_table" in effect.reads
        found.append(Need(cell, statement.first, text, statement.is_import, out))
        wanted = wanted - binds | effect.reads
        read |= effect.reads
        # What a loop or a branch binds may have had its first value earlier in the same cell.
        perhaps = perhaps - binds if statement.always_binds else perhaps | binds
    bound = {name for _, statement, _, _ in steps for name in statement.now.binds}
    tools = read & (scope.modules | vars(builtins).keys() - bound)
    changing = {
        name
        for name, body in scope.functions.items()
        if (body.reads or body.changes) and scope.effect(body).changes & read
    }
    return Trace(found[::-1], read - tools | changing, tools - {"print"})


@_remembered
def _analyse(cells: tuple[tuple[str, str, bool], ...]) -> tuple[_Scope, list[_Step]]:
    """Go through cells, each given as its name, its code and whether its last line raises."""
    if not cells:
        return _Scope(), []
    scope, steps = _analyse(cells[:-1])
    scope, steps, (name, code, raises) = scope.copy(), list(steps), cells[-1]
    for statement in _statements(code)[: -1 if raises else None]:
        effect = scope.effect(statement.now, statement.later)
        if isinstance(statement.nodes[-1], ast.FunctionDef | ast.ClassDef):  # not yet called
            effect = replace(scope.effect(statement.now), reads=effect.reads)
        steps.append((name, statement, effect, _without_prints(code, statement, scope)))
        scope.enter(statement)
    return scope, steps


def prelude(earlier: Sequence[Code], code: str, files: Mapping[str, bytes] = {}) -> str:
    """Return the text that makes a script of `code` when put before it, given these `files`."""
    return "".join(text for _, text in prelude_pieces(needs(earlier, code), code, files))


def prelude_pieces(
    needed: Sequence[Need], code: str, files: Mapping[str, bytes]
) -> list[tuple[str, str]]:
    """Return a prelude in pieces, each with its cell's name. The imports have none."""
    imports = list(dict.fromkeys(need.code for need in needed if need.is_import))
    install = " ".join(beyond_the_wheel([code, *(need.code for need in needed)], files))
    head = [f"# Also needs: pip install {install}"] * bool(install) + imports
    pieces = {"": "\n".join(head)} if head else {}
    next_line = 0
    for need in (need for need in needed if not need.is_import):
        gap = "\n" if need.line == next_line else "\n\n"
        pieces[need.cell] = (pieces[need.cell] + gap if need.cell in pieces else "") + need.code
        next_line = need.line + need.code.count("\n") + 1
    return [(cell, f"{text.rstrip()}\n\n") for cell, text in pieces.items()]


def beyond_the_wheel(codes: Iterable[str], files: Mapping[str, bytes]) -> list[str]:
    """Return what pip must install, besides the library, for these pieces of code to run."""
    modules = [name for name in files if name.endswith(".py")]
    codes = [*codes, *(files[name].decode("utf-8-sig", "replace") for name in modules)]
    others = set().union(*map(imported, codes))
    others -= {part for name in modules for part in name.removesuffix(".py").split("/")}
    others -= set(re.findall(r"(\w+)\.py[\"']", "\n".join(codes)))  # which a cell writes
    others -= _WITH_THE_WHEEL | sys.stdlib_module_names
    return sorted(_ON_PYPI.get(name, name) for name in others)


def parts_of(code: str) -> Iterator[ast.AST]:
    """Yield every node of its syntax tree."""
    return (part for s in _statements(code) for node in s.nodes for part in ast.walk(node))


@_remembered
def imported(code: str) -> frozenset[str]:
    """Return the top-level packages that `code` imports."""
    paths = {path for part in parts_of(code) for _, path in _aliases(part)}
    paths |= {"pandas"} if "slm_core.datasets.read_table" in paths else set()
    return frozenset(path.partition(".")[0] for path in paths)


@_remembered
def named_files(code: str) -> tuple[str, ...]:
    """Return the files below the current folder that `code` may mean by a text or an import."""
    constants = (part.value for part in parts_of(code) if isinstance(part, ast.Constant))
    texts = {value for value in constants if isinstance(value, str)}
    names = {text for text in texts if re.fullmatch(r"(\w[\w .-]{,99}/)*\w[\w .-]{,99}\.\w+", text)}
    return tuple(sorted(names | {f"{module}.py" for module in imported(code)}))


def _aliases(node: ast.AST) -> Iterator[tuple[str, str]]:
    if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0):
        package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
        yield from ((bound_by(alias), package + alias.name) for alias in node.names)


def _import_only(statement: Statement, names: set[str]) -> str:
    node = copy(statement.nodes[0])
    assert isinstance(node, ast.Import | ast.ImportFrom)
    node.names = [alias for alias in node.names if bound_by(alias) in names]
    return ast.unparse(node)


def _without_prints(code: str, statement: Statement, scope: _Scope) -> str:
    """Return a statement's text, less the lines of its loops and branches that only print."""
    lines = dict(enumerate(code.split("\n"), 1))
    blocks = [node for node in statement.nodes if isinstance(node, ast.For | ast.While | ast.With)]
    for block in blocks:  # which grows as inner blocks are found
        blocks += [node for node in block.body if isinstance(node, ast.For | ast.While | ast.With)]
        prints = [
            node
            for node in block.body
            if called(getattr(node, "value", None)) == "print"
            and lines.get(node.lineno, "").lstrip().startswith("print(")
            and lines.get(node.end_lineno or 0, "").endswith(")")
            and sum(other.lineno == node.end_lineno for other in block.body) <= 1
            and not scope.effect(names_in(node)).changes
        ]
        for node in prints if len(prints) < len(block.body) else []:
            for number in range(node.lineno, (node.end_lineno or 0) + 1):
                del lines[number]
    return "\n".join(lines[n] for n in range(statement.first, statement.last + 1) if n in lines)
