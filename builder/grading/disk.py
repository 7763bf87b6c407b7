"""Put all the files that the sandbox may read into one, from which a worker takes what it needs."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

import cloudpickle

from builder.live import runtime
from builder.live.assets import python_files

HERE = Path(__file__).parent
# Pyodide takes no snapshot if it finds a record of an installed package.
_UNUSED = re.compile(r"\.dist-info/|(/|\.h|\.pyi|\.pxd|\.pyx)$")


@dataclass(frozen=True)
class Disk:
    file: Path
    index: dict[str, tuple[int, int]]  # where each file starts and ends
    open: int  # how much of it students get


def write_disk(
    file: Path, root: Path, given: Mapping[str, bytes], secret: Mapping[str, bytes]
) -> Disk:
    """Write Python, its packages, the library, and the page's own files, the secret ones last."""
    index = {}
    with file.open("wb") as disk:

        def add(path: str, content: bytes) -> None:
            index[path] = (disk.tell(), disk.tell() + disk.write(content))

        for path, content in _software(root):
            add(path, content)
        for name, content in given.items():
            add(f"/files/{name}", content)
        end = disk.tell()
        disk.write(b"\0")  # so that even an empty secret lies beyond the end
        for name in secret.keys() - given.keys():
            add(f"/files/{name}", secret[name])
    return Disk(file, index, end)


def _software(root: Path) -> Iterator[tuple[str, bytes]]:
    lock = runtime.lock()
    library = "/lib/python" + lock["info"]["python"].rpartition(".")[0]
    yield "/pyodide.asm.wasm", (runtime.NPM / "pyodide.asm.wasm").read_bytes()
    yield "/pyodide-lock.json", json.dumps(lock | {"packages": {}}).encode()  # none to fetch
    yield from _unzipped(runtime.NPM / "python_stdlib.zip", library)
    for package in lock["packages"].values():
        folder = f"{library}/site-packages" if package["install_dir"] == "site" else ""
        yield from _unzipped(runtime.sources(root)[0] / package["file_name"], folder)
    yield from ((f"/book/{name}", content) for name, content in python_files(root))
    for file in HERE.glob("inside/*.py"):
        yield f"/book/builder/grading/inside/{file.name}", file.read_bytes()
    for file in Path(cloudpickle.__file__).parent.glob("*.py"):
        yield f"/book/cloudpickle/{file.name}", file.read_bytes()


def _unzipped(source: Path, folder: str) -> Iterator[tuple[str, bytes]]:
    with ZipFile(source) as archive:
        for name in archive.namelist():
            if not _UNUSED.search(name):
                yield f"{folder}/{name}", archive.read(name)
