"""Keep the outputs of each chapter until its code, the library or a package changes."""

import json
import os
import sys
from collections.abc import Collection, Sequence
from hashlib import sha256
from importlib.metadata import distributions
from pathlib import Path
from uuid import uuid4

from hooks.execute import Output, Step


def library_files(root: Path) -> list[Path]:
    paths = sorted((root / "slm_core").rglob("[!.]*"))
    return [path for path in paths if path.is_file() and "__pycache__" not in path.parts]


def digest(files: Sequence[Path]) -> str:
    """Return a hash of the names and contents of `files`."""
    parts = [(file.parts[-2:], sha256(file.read_bytes()).digest()) for file in files]
    return sha256(repr(parts).encode()).hexdigest()


class Cache:
    """One file a chapter, named by its key: a checksum line, then the outputs as JSON."""

    def __init__(self, root: Path) -> None:
        self.folder = root / ".cache" / "cells"
        self.folder.mkdir(parents=True, exist_ok=True)
        versions = sorted(f"{package.name}=={package.version}" for package in distributions())
        runners = map(Path(__file__).with_name, ["execute.py", "kernel.py", "book.mplstyle"])
        self.context = (sys.version, versions, digest([*runners, *library_files(root)]))

    def key(self, steps: Sequence[Step]) -> str:
        program = [(step.code, step.options) for step in steps]
        return sha256(repr((self.context, program)).encode()).hexdigest()

    def load(self, key: str) -> list[list[Output]] | None:
        """Return the stored outputs, or `None` if they are missing or damaged."""
        try:
            checksum, _, body = (self.folder / key).read_bytes().partition(b"\n")
        except FileNotFoundError:
            return None
        return json.loads(body) if checksum == sha256(body).hexdigest().encode() else None

    def store(self, key: str, outputs: list[list[Output]]) -> None:
        body = json.dumps(outputs).encode()
        draft = self.folder / f"{key}.{uuid4().hex}"
        draft.write_bytes(sha256(body).hexdigest().encode() + b"\n" + body)
        os.replace(draft, self.folder / key)

    def prune(self, keys: Collection[str]) -> None:
        """Delete all that does not belong to one of `keys`."""
        for path in self.folder.iterdir():
            if path.stem not in keys:
                path.unlink(missing_ok=True)
