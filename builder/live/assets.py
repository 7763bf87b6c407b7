"""Put the scripts, the editor, the library and the runtime on the site, under ``assets/live``."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path

from builder.execution.cache import library_files
from builder.live import runtime
from builder.live.files import zipped
from builder.live.runner import DATA_SETS
from builder.npm import MODULES, ROOT, bundle

HERE = Path(__file__).parent
# The parts of the builder that run in the browser.
SHIPPED = [
    "chapter/labels.py",
    "chapter/needs.py",
    "chapter/statements.py",
    "chapter/tables.py",
    "execution/book.mplstyle",
    "execution/drawing.py",
    "live/backend.py",
    "live/own_words.py",
    "live/plans.py",
    "live/preview.py",
    "live/rehearsal.py",
    "live/runner.py",
]


@dataclass(frozen=True)
class Assets:
    """What a page must know of the published files."""

    version: str  # changes with any of them, so that no browser mixes two builds
    runtime: str  # Pyodide's folder, or "" if this site cannot run code


def publish(site: Path, root: Path, *, npm: bool) -> Assets:
    """Write the files for the book in `root`. Without `npm`, cells can only be copied."""
    target = site / "assets" / "live"
    target.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(HERE / "live.css", target / "live.css")
    folder = ""
    if npm:
        _bundle(target)
        python = dict(python_files(root))
        data = {name: python.pop(name) for name in list(python) if DATA_SETS in name}
        (target / "python.zip").write_bytes(zipped(python.items()))
        (target / "data.zip").write_bytes(zipped(data.items()))
        folder = f"pyodide-{runtime.lock()['info']['version']}"
        runtime.copy_to(target / folder, root)
    else:  # the page's own modules import nothing from npm, and work as they are
        shutil.copytree(HERE / "js", target, dirs_exist_ok=True)
    files = sorted([*filter(Path.is_file, target.iterdir()), *target.glob("*/pyodide-lock.json")])
    return Assets(sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:12], folder)


def python_files(root: Path) -> Iterator[tuple[str, bytes]]:
    """Yield the Python that the browser needs besides Pyodide's packages."""
    yield from ((f"builder/{name}", (HERE.parent / name).read_bytes()) for name in SHIPPED)
    yield from ((f.relative_to(root).as_posix(), f.read_bytes()) for f in library_files(root))
    # The library's progress bars are pure Python, and small.
    for path in distribution("tqdm").files or []:
        if path.suffix == ".py" or path.name == "LICENCE":
            yield path.as_posix(), path.read_binary()


def _bundle(target: Path) -> None:
    # A page opened from a file may not load a module, and only a classic worker has importScripts.
    for entries in (["page.js", "worker.js", "--format=iife"], ["editor.js", "--format=esm"]):
        for name, data in bundle(HERE / "js", *entries).items():
            (target / name).write_bytes(data)
    editor = ["@codemirror/*", "@lezer/*", "@marijn/*", "crelt", "style-mod", "w3c-keyname"]
    licences = [file for name in editor for file in sorted(MODULES.glob(f"{name}/LICENSE"))]
    notices = dict.fromkeys(file.read_text(encoding="utf-8") for file in licences)
    pyodide = "Pyodide is under the Mozilla Public License 2.0: https://github.com/pyodide/pyodide"
    repacked = (
        "Its standard library and packages may be repacked: some modules are compiled, and unused "
        "files left out. No code is changed. Each package holds its licence, and the sources are "
        "in Pyodide's release of the same number."
    )
    parts = [pyodide, repacked, "editor.js holds CodeMirror, under these licences:", *notices]
    parts += ["worker.js holds fflate:", (MODULES / "fflate/LICENSE").read_text(encoding="utf-8")]
    for file in sorted(ROOT.glob("licenses/*.txt")):  # the wheels carry their own
        parts += [f"Pyodide's files hold {file.stem}:", file.read_text(encoding="utf-8")]
    (target / "LICENSES.txt").write_text("\n\n".join(parts), encoding="utf-8")
