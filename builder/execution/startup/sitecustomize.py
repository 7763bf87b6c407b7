"""Log what a process reads, and which of the library's functions it calls.

Python loads a module of this name as it starts, so this one reaches a chapter's kernel and every
Python process that the kernel starts. ``inputs.py`` reads the logs.
"""

import ast
import builtins
import json
import os
import sys
from functools import cache
from importlib.machinery import SourceFileLoader
from types import CodeType, FrameType
from typing import Any

RUN, LIBRARY, PAGES = (os.environ[f"BOOK_{name}"] for name in ("RUN", "LIBRARY", "PAGES"))
_STANDARD = (os.path.dirname(os.__file__), "<", __file__)
_log = os.open(os.path.join(RUN, f"{os.getpid()}.log"), os.O_WRONLY | os.O_APPEND | os.O_CREAT)


def _note(*event: object) -> None:
    os.write(_log, json.dumps(event).encode() + b"\n")


def _by_author() -> bool:
    """Say whether a cell or its module is at work, and no package on its own account."""
    frame: FrameType | None = sys._getframe()
    while frame and (file := frame.f_code.co_filename).startswith(_STANDARD):
        if "-packages" in file or "importlib" in file:
            return False
        frame = frame.f_back
    return bool(frame) and file.startswith(RUN)


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "http.client.connect":
        _note("download", arguments[1], True)
    elif event in ("open", "sqlite3.connect", "os.listdir", "os.scandir"):
        if isinstance(arguments[0], int):  # a file that is open already
            return
        path, by_author = os.path.abspath(os.fsdecode(arguments[0] or ".")), _by_author()
        if event == "open" and arguments[2] & (os.O_TRUNC | os.O_EXCL | os.O_WRONLY):
            if path.startswith((LIBRARY, PAGES)):  # every run would make the chapter stale
                raise PermissionError(f"a cell may not write {path}; use a relative name")
            _note("write", path, by_author)
        elif by_author or not event.startswith("os."):
            _note("read", path, by_author)


@cache
def _ran(function: str) -> None:
    _note("call", function, False)


def _get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
    """Make each function of the library report its first call. A tracer would be far slower."""
    if not loader.path.startswith(LIBRARY):
        return _plain_code(loader, name)
    tree = ast.parse(loader.get_data(loader.path))
    file = os.path.relpath(loader.path, os.path.dirname(LIBRARY)).replace(os.sep, "/")
    definitions = [(f"{file}::", node) for node in tree.body]
    for prefix, node in definitions:  # which grows
        if isinstance(node, ast.ClassDef):
            definitions += [(f"{prefix}{node.name}.", member) for member in node.body]
        elif isinstance(node, ast.FunctionDef):
            (report,) = ast.parse(f"__ran__({prefix + node.name!r})").body
            ast.increment_lineno(report, node.lineno - 1)
            node.body.insert(ast.get_docstring(node) is not None, report)
    return compile(tree, loader.path, "exec", dont_inherit=True)


_plain_code = SourceFileLoader.get_code
SourceFileLoader.get_code = _get_code  # type: ignore[assignment]
vars(builtins)["__ran__"] = _ran
sys.addaudithook(_audit)
