"""Run one cell after the statements that it needs. This is the Python half of the worker.

Requests and results are JSON, which ``js/types.js`` describes.
"""

import ast
import io
import json
import linecache
import logging
import os
import shutil
import sys
import traceback
import warnings
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout, suppress
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import accumulate, groupby
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, NoReturn

import numpy as np

from builder.chapter.labels import Translator
from builder.chapter.needs import Need, imported, needs
from builder.chapter.tables import split_table
from builder.live.own_words import books_phrases
from builder.live.plans import plans
from builder.live.preview import preview
from slm_core.datasets import TableError
from slm_core.exercises import Mismatch

DATA_SETS = "slm_core/datasets/data/"  # which the browser fetches when one is first read
MOST_CHARACTERS = 50_000
MOST_REMEMBERED = 8  # sets of variables
Json = dict[str, Any]

# Matplotlib reads these when a cell first imports it.
os.environ["MPLBACKEND"] = "module://builder.live.backend"
os.environ["MATPLOTLIBRC"] = str(Path(__file__).parents[1] / "execution" / "book.mplstyle")
logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)  # it chats about its cache


@dataclass(frozen=True)
class Cell:
    name: str
    code: str
    options: dict[str, str] = field(default_factory=dict)


class _CutOff(BaseException):
    """Ends a run that prints without end. ``except Exception`` does not catch it."""


class _NoKeyboard(io.StringIO):
    """Stands for the standard input, which a page lacks."""

    def __init__(self, language: str) -> None:
        super().__init__()
        self.advice = {
            "en": 'input() cannot ask here. Put the value in the code, as in answer = "42".',
            "zh": '网页中无法用 input() 读取输入。请把值直接写在代码里，例如 answer = "42"。',
        }[language]

    def read(self, _: int | None = -1, /) -> NoReturn:
        raise EOFError(self.advice)

    readline = read


class _Printed(io.StringIO):
    """Collects a cell's output, and passes on each line as it is finished."""

    def __init__(self, on_lines: Callable[[str], None]) -> None:
        super().__init__()
        self.on_lines, self.unsent = on_lines, ""

    def write(self, text: str) -> int:
        kept = text[: MOST_CHARACTERS - self.tell()]
        super().write(kept)
        self.unsent += kept
        if "\n" in kept or "\r" in kept:
            self.on_lines(self.unsent)
            self.unsent = ""
        if kept != text:
            raise _CutOff
        return len(text)


class Runner:
    """Runs cells one by one, each in a folder that holds only copies of the files in `picked`.

    It remembers the variables after each earlier cell of recent runs, and gives the next run a
    copy of them. So a knob recomputes only what follows it, and no run sees another's changes.
    """

    def __init__(self, picked: Path) -> None:
        self.picked = picked
        self.variables: Json = {}  # always this dict, which the remembered functions refer to
        self.remembered: OrderedDict[tuple[str, ...], Json] = OrderedDict()

    def imports(self, message: str) -> str:
        """Return the packages that a run names, so that they can be downloaded together."""
        needed, cells = self._plan(json.loads(message))
        codes = [need.code for need in needed] + [cell.code for cell in cells]
        return json.dumps([name for code in codes for name in imported(code)])

    def run(self, message: str, on_lines: Callable[[str], None]) -> str:
        request = json.loads(message)
        needed, (cell, *tests) = self._plan(request)
        translate = self._translator(request, [*needed, cell])
        printed = _Printed(lambda lines: on_lines(translate(lines)))
        result: Json = {"used": sorted({need.cell for need in needed}), "figures": []}
        if "survey" in request:
            result["plans"] = self._survey(request)
        with self._isolated(request.get("language", "en")) as warned:
            try:
                with output_to(io.StringIO()):
                    self._prepare(needed)
                take_figures()
                warned.clear()
                with output_to(printed):
                    for part in (cell, *tests):
                        execute(part, self.variables)
                    result["figures"] = [self.draw(shape, translate) for shape in take_figures()]
            except _CutOff:
                result["cutOff"] = True
            except Mismatch as mismatch:
                advice, result["comparison"] = mismatch.report(request["language"])
                if mismatch.__cause__:
                    result |= failure(mismatch.__cause__, [], translate)
                result["failedCase"] = advice if mismatch.__cause__ else translate(advice)
            except TableError as error:
                result |= failure(error, [], str) | {"advice": error.report(request["language"])}
            except BaseException as error:
                result |= failure(error, tests, translate)
            with warnings.catch_warnings(action="ignore"):
                if table := preview(cell.code, self.variables):  # while the cell's files are there
                    result["preview"] = table
        result["text"] = translate(printed.getvalue())
        if warned:
            said = dict.fromkeys(f"{w.category.__name__}: {w.message}" for w in warned)
            result["warnings"] = translate("\n".join(said)[:MOST_CHARACTERS])
        if "table" in cell.options and printed.tell() and not result.keys() & {"error", "cutOff"}:
            with suppress(ValueError):  # an edited cell may print anything
                result["table"] = split_table(result["text"])
        return json.dumps(result)

    def draw(self, figure: Any, translate: Callable[[str], str]) -> Json:
        return drawn(figure, translate)

    def _translator(self, request: Json, parts: list[Need | Cell]) -> Callable[[str], str]:
        """Translate the book's words in what these parts show, and none of the reader's."""
        if not request.get("labels"):
            return str
        code = "\n".join(part.code for part in parts)
        files = [self.picked / name for name in request.get("picked", []) if names(code, name)]
        used = {part.cell if isinstance(part, Need) else part.name for part in parts}
        edits = [
            (original, cell["code"])
            for cell in request["earlier"] + request["cells"]
            if cell["name"] in used and (original := request.get("originals", {}).get(cell["name"]))
        ]
        return Translator(books_phrases(request["labels"], files, edits))

    def _survey(self, request: Json) -> list[Json]:
        picked, survey = request["picked"], request["survey"]
        files = {
            name: file.read_bytes() if file.suffix == ".py" else b""
            for file in self.picked.rglob("*.*")
            if (name := file.relative_to(self.picked).as_posix()) not in picked
        }
        return plans([Cell(**cell) for cell in survey["cells"]], files, survey["readers"], picked)

    def _plan(self, request: Json) -> tuple[list[Need], list[Cell]]:
        earlier = [Cell(**cell) for cell in request["earlier"]]
        cells = [Cell(**cell) for cell in request["cells"]]
        files = [file.name for file in self.picked.iterdir()]
        code = "\n".join(cell.code for cell in cells)
        return needs(earlier, code, files), cells

    def _prepare(self, needed: list[Need]) -> None:
        """Run the needs, starting from the remembered variables as far as those still hold."""
        groups = [list(group) for _, group in groupby(needed, lambda need: need.cell)]
        cells = list(map(_as_cell, groups))
        keys = list(accumulate((cell.name, cell.code) for cell in cells))
        done = max((i + 1 for i, key in enumerate(keys) if key in self.remembered), default=0)
        self.variables.clear()
        self.variables["__name__"] = "__main__"
        if done:
            self.remembered.move_to_end(keys[done - 1])
            self.variables |= _copy(self.remembered[keys[done - 1]])
        repeatable = True
        for cell, group, key in list(zip(cells, groups, keys, strict=True))[done:]:
            execute(cell, self.variables)
            if repeatable := repeatable and not any(need.reaches_out for need in group):
                with suppress(Exception):  # what cannot be copied is computed again
                    self.remembered[key] = _copy(self.variables)
            if len(self.remembered) > MOST_REMEMBERED:
                self.remembered.popitem(last=False)

    @contextmanager
    def _isolated(self, language: str) -> Iterator[list[warnings.WarningMessage]]:
        """Collect a run's warnings, and undo what it does to files and to the common settings."""
        folder = f"{self.picked}-run"  # always the same, since a module remembers where it lay
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(self.picked, folder, dirs_exist_ok=True)
        with chdir(folder), warnings.catch_warnings(record=True) as warned:
            warnings.simplefilter("default")
            warnings.simplefilter("ignore", DeprecationWarning)
            warnings.simplefilter("ignore", ResourceWarning)  # as in the build, and in a script
            warnings.filterwarnings("ignore", "tqdm:disabling monitor")  # there are no threads
            keyboard, sys.stdin = sys.stdin, _NoKeyboard(language)
            with np.printoptions(), np.errstate():
                yield warned
            sys.stdin = keyboard
            if pyplot := sys.modules.get("matplotlib.pyplot"):
                pyplot.close("all")
                pyplot.matplotlib.rc_file_defaults()
            if pandas := sys.modules.get("pandas"):
                pandas.reset_option("^display")


@contextmanager
def output_to(stream: io.StringIO) -> Iterator[None]:
    with redirect_stdout(stream), redirect_stderr(stream):
        yield


def names(code: str, file: str) -> bool:
    """Whether `code` holds the name of a file, as it is or as a knob writes it."""
    written = json.dumps(file, ensure_ascii=False).replace(" #", r" \u0023")
    return file in code or written in code


def _as_cell(needed: list[Need]) -> Cell:
    """Put each of one cell's statements back on its own line, for the sake of tracebacks."""
    code = ""
    for need in needed:
        code += "\n" * (need.line - 1 - code.count("\n")) + need.code + "\n"
    return Cell(needed[0].cell, code)


def execute(cell: Cell, variables: Json) -> None:
    file = f"cell {cell.name}"
    linecache.cache[file] = (len(cell.code), None, cell.code.splitlines(keepends=True), file)
    exec(compile(cell.code, file, "exec"), variables)


def _copy(variables: Json) -> Json:
    for value in variables.values():
        if isinstance(value, FunctionType) and value.__code__.co_filename.startswith("cell "):
            held = (value.__closure__, value.__defaults__, *(value.__kwdefaults__ or {}).values())
            if deepcopy(held) is not held:
                raise TypeError("a function is never copied, and this one holds what may change")
    shared: list[object] = [v for v in variables.values() if isinstance(v, ModuleType)]
    shared.append(variables.get("__builtins__"))
    return deepcopy(variables, {id(value): value for value in shared})


def take_figures() -> list[Any]:
    if not (backend := sys.modules.get("builder.live.backend")):
        return []
    try:
        backend.show()
        return list(backend.shown)
    finally:
        backend.shown.clear()


def drawn(figure: Any, translate: Callable[[str], str]) -> Json:
    from builder.execution.drawing import to_svg  # which imports Matplotlib

    width, height = (round(100 * inches) for inches in figure.get_size_inches())
    label = translate(figure.get_label())
    return {"svg": to_svg(figure, translate), "label": label, "width": width, "height": height}


def failure(error: BaseException, tests: list[Cell], translate: Callable[[str], str]) -> Json:
    """Describe an error by the lines of cells that led to it."""
    frames = traceback.extract_tb(error.__traceback__)
    in_cells = traceback.StackSummary.from_list([f for f in frames if f.filename[:5] == "cell "])
    lines = [*in_cells.format(), *traceback.format_exception_only(error)]
    found = {"error": "".join(lines).replace(", in <module>", "")[-MOST_CHARACTERS:]}
    if isinstance(error, ModuleNotFoundError) and error.name:
        found["missing"] = error.name.partition(".")[0]
    elif isinstance(error, FileNotFoundError) and DATA_SETS in str(error.filename):
        found["missing"] = "data.zip"
    if tests and in_cells and in_cells[0].filename == f"cell {tests[0].name}":
        if isinstance(error, AssertionError) and len(in_cells) == 1 and str(error):
            return {"failedCase": translate(str(error))}
        found["failedCase"] = translate(_claim(tests[0].code, in_cells[0].lineno or 0))
    return found


def _claim(tests: str, line: int) -> str:
    """Return the message of the assertion at a line, if it is plain text."""
    for node in ast.walk(ast.parse(tests)):
        if isinstance(node, ast.Assert) and node.lineno <= line <= (node.end_lineno or 0):
            return str(node.msg.value) if isinstance(node.msg, ast.Constant) else ""
    return ""
