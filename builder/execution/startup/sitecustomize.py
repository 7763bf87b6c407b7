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
from types import CodeType, FrameType, ModuleType
from typing import Any

RUN, LIBRARY, PAGES = (os.environ[f"BOOK_{name}"] for name in ("RUN", "LIBRARY", "PAGES"))
_WORK = os.path.join(RUN, "page", "")
_loaded: dict[str, set[str]] = {}  # for each of the page's modules, the files that its import read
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


def _read(path: str, by_author: bool) -> None:
    _note("read", path, by_author)
    frame: FrameType | None = sys._getframe()
    while frame and path.startswith(_WORK):
        if frame.f_code.co_name == "<module>":
            _loaded.get(frame.f_globals.get("__name__", ""), set()).add(path)
        frame = frame.f_back


def _import(
    name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
) -> ModuleType:
    """Let every import read the module's files, since readers may lack the cell that was first."""
    module = _plain_import(name, globals, locals, fromlist, level)
    name = module.__name__ if level else name
    for part in fromlist or [""]:
        for other in [other for other in [*_loaded] if f"{name}.{part}.".startswith(f"{other}.")]:
            for path in [*_loaded[other]]:
                _read(path, True)
    return module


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
            if arguments[2] & os.O_APPEND:  # which keeps what the file held
                _read(path, by_author)
            _note("write", path, by_author)
        elif by_author or not event.startswith("os."):
            _read(path, by_author)


@cache
def _ran(function: str) -> None:
    _note("call", function, False)


def _get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
    """Make each function of the library report its first call. A tracer would be far slower."""
    if (path := os.path.abspath(loader.path)).startswith(_WORK):
        _loaded[name] = {path}
        vars(builtins)["__import__"] = _import
    if not path.startswith(LIBRARY):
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


_plain_code, _plain_import = SourceFileLoader.get_code, builtins.__import__
SourceFileLoader.get_code = _get_code  # type: ignore[assignment]
vars(builtins)["__ran__"] = _ran
sys.addaudithook(_audit)
