"""Pack the files that a page's cells read, for the browser, the notebook and a copied script."""

import io
from collections.abc import Iterable, Mapping
from hashlib import sha256
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

# The folder is named after its content, so no file of the reader's or of another page is touched.
_UNPACK = """\
# Unpack the page's own files, and work in their folder.
import io, os, sys, urllib.request, zipfile

if os.path.basename(os.getcwd()) != "{folder}":
    if not os.path.exists("{folder}"):
        with urllib.request.urlopen("{address}") as packed:
            zipfile.ZipFile(io.BytesIO(packed.read())).extractall("{folder}")
    os.chdir("{folder}")
sys.path.insert(0, os.getcwd())
"""


def zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    with ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files:
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return data.getvalue()


def write_all(files: Mapping[str, bytes], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def folder_for(files: Mapping[str, bytes]) -> str:
    return f"files-{sha256(repr(sorted(files.items())).encode()).hexdigest()[:10]}"


def unpacking(files: Mapping[str, bytes], address: str) -> str:
    """Return the code that gets the zip of `files` from `address`."""
    return _UNPACK.format(folder=folder_for(files), address=address)
