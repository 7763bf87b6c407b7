"""What a run read: whether readers will have it too, and whether it has changed since."""

import json
import os
import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from importlib.util import source_from_cache
from pathlib import Path

from builder.execution.cache import library_files

_PACKAGE = re.compile(r"-packages[/\\]\w+([/\\]__init__)?\.py$")  # one file stands for all of it
_INSTALLED = re.compile(r"-packages\b|\.egg-info\b|^/dev/|\\nul$")
_PYTHON = [Path(sysconfig.get_path("stdlib")), Path(__file__).parents[1]]
# A package may consult these on its own account, as it may its fonts and their cache.
_SYSTEM = ["/proc", "/sys", "/etc", "/usr", "/lib", "/private/etc", "/System", "/Library"]
_SYSTEM += [sys.prefix, sys.base_prefix, os.environ.get("SYSTEMROOT", "/run")]
_FONTS = re.compile(r"(?i)\.(tt[fc]|otf|afm)$|matplotlib[/\\]")


def beside(folder: Path) -> list[Path]:
    """Return the files that the cells of a page in `folder` may use."""
    paths = sorted(path for path in folder.rglob("*") if path.suffix not in (".md", ".pyc"))
    return [p for p in paths if p.is_file() and "/." not in f"/{p.relative_to(folder).as_posix()}"]


def stamp(file: str) -> str | None:
    """Return a text that changes with a file, or with the names in a folder."""
    path = Path(file)
    if path.is_dir():
        return repr([str(other) for other in beside(path)])
    if not path.is_file():
        return None
    if _PACKAGE.search(file):  # an upgrade may leave this file's text as it was
        return str(path.stat().st_mtime_ns)
    return sha256(path.read_bytes()).hexdigest()


def sources(root: Path, page: str) -> list[str]:
    """Return all that a page's author can edit and its run can read."""
    folder = (root / page).parent
    return list(map(str, [*library_files(root), *beside(folder), folder]))


def imported_files(library: Path) -> list[str]:
    """Return the files of the library and of packages that this process may have read."""
    modules = {getattr(module, "__file__", None) or "" for module in [*sys.modules.values()]}
    own = [str(f) for f in library_files(library.parent) if f.suffix != ".py" or str(f) in modules]
    return own + sorted(filter(_PACKAGE.search, modules))


class Reads:
    """Gives a run a folder with the page's files, and follows the logs of ``sitecustomize.py``."""

    def __init__(self, run: Path, root: Path, folder: Path, offered: Iterable[str]) -> None:
        self.run, self.root, self.folder = run, root, folder
        self.work = run / "page"
        self.work.mkdir()
        self.offered = set(offered)
        for name in self.offered:
            (self.work / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(folder / name, self.work / name)
        self._accessed()
        self.inputs: set[str] = set()
        self.called: set[str] = set()
        self.proven: set[str] = set()  # the page's files with more evidence than an access time
        self._written: set[str] = set()
        self._offsets: dict[Path, int] = {}

    def take(self, named: Iterable[str]) -> tuple[list[str], list[str]]:
        """Return what was read since the last call: the page's files, and what readers lack.

        The `named` files count as read, since another position of a knob may read them.
        """
        own, foreign = set[str](), []
        events = [*self._events(), *(("read", str(self.work / name), True) for name in named)]
        for kind, subject, by_author in events:
            if kind == "call":
                self.called.add(subject)
            elif kind == "download":
                foreign.append(subject)
            elif kind == "write":
                self._written.add(subject)
                if self.work in (parent := Path(subject).parent).parents:
                    own.add(parent.relative_to(self.work).as_posix())
                if not self._everyone_has(Path(subject), by_author):
                    foreign.append(subject)
            elif str(path := Path(_source(subject))) not in self._written:
                if path.is_relative_to(self.work):
                    own.add(path.relative_to(self.work).as_posix())
                elif path.is_relative_to(self.root / "slm_core") or _PACKAGE.search(str(path)):
                    self.inputs.add(str(path))
                elif not self._everyone_has(path, by_author):
                    foreign.append(str(path))
        self.proven |= own
        own |= {name for name in self._accessed() if str(self.work / name) not in self._written}
        self.inputs |= {str(self.folder / name) for name in own}  # an absent one may yet appear
        return sorted(own & self.offered), foreign

    def _accessed(self) -> list[str]:
        """Name the copies read since the last call. Compiled code leaves no other trace."""
        found = []
        for name in self.offered:
            with suppress(OSError):  # a cell may have deleted it, or hold it open
                if (times := (self.work / name).stat()).st_atime:
                    os.utime(self.work / name, ns=(0, times.st_mtime_ns))
                    found.append(name)
        return found

    def _events(self) -> Iterator[tuple[str, str, bool]]:
        for log in self.run.glob("*.log"):
            start = self._offsets.get(log, 0)
            for line in log.read_bytes()[start:].split(b"\n")[:-1]:
                start += len(line) + 1
                yield json.loads(line)
            self._offsets[log] = start

    def _everyone_has(self, path: Path, by_author: bool) -> bool:
        if _INSTALLED.search(str(path)) or any(map(path.is_relative_to, [self.run, *_PYTHON])):
            return True
        system = any(map(path.is_relative_to, _SYSTEM)) or bool(_FONTS.search(str(path)))
        consulted = system and not by_author and not path.is_relative_to(self.folder)
        return consulted or not os.path.exists(path)


def _source(file: str) -> str:
    return source_from_cache(file) if re.search(r"__pycache__.\w+\.[\w-]+\.pyc$", file) else file
