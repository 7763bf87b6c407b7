"""Build the library's wheel, once for each state of its source."""

import re
import shutil
import subprocess
import sys
from base64 import b64decode, b64encode
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from builder.execution.cache import Cache, digest, library_files

_BUILD = "from setuptools.build_meta import build_wheel; build_wheel('dist')"


@dataclass(frozen=True)
class Wheel:
    name: str
    data: bytes


def build_wheel(root: Path, version: str = "") -> Wheel:
    """Return the wheel of the library as it stands in `root`.

    Unless it is given, the version ends in a hash of the source, as in 0.2.0+g1a2b3c4. So pip
    replaces another build's library, and leaves the same one alone.
    """
    sources = [root / "pyproject.toml", root / "README.md", root / "LICENSE", *library_files(root)]
    cache, slot = Cache(root / ".cache" / "wheels", [Path(__file__)]), version or "current"
    if not (entry := cache.load(slot)) or entry["source"] != digest(sources):
        entry = {"source": digest(sources)}
        entry |= _build(root, sources, version or rf"\g<1>+g{entry['source'][:7]}")
        cache.store(slot, entry)
    return Wheel(entry["name"], b64decode(entry["data"]))


def _build(root: Path, sources: list[Path], version: str) -> dict[str, str]:
    with TemporaryDirectory() as copy:  # which keeps setuptools' folders out of the checkout
        for source in sources:
            target = copy / source.relative_to(root)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
        settings = Path(copy, "pyproject.toml")
        text = settings.read_text(encoding="utf-8")
        text = re.sub(r'(?m)^version = "([^"+]*).*', f'version = "{version}"', text, count=1)
        settings.write_text(text, encoding="utf-8")
        command = [sys.executable, "-c", _BUILD]
        done = subprocess.run(command, cwd=copy, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(f"The wheel of slm_core could not be built:\n{done.stderr}")
        (wheel,) = Path(copy).glob("dist/*.whl")
        return {"name": wheel.name, "data": b64encode(wheel.read_bytes()).decode()}
