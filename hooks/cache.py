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


class Cache:
    """One file a chapter, named by its key: a checksum line, then the outputs as JSON."""

    def __init__(self, root: Path) -> None:
        self.folder = root / ".cache" / "cells"
        self.folder.mkdir(parents=True, exist_ok=True)
        versions = sorted(f"{package.name}=={package.version}" for package in distributions())
        self.context = sha256(repr((sys.version, versions)).encode())
        runners = map(Path(__file__).with_name, ["execute.py", "kernel.py", "book.mplstyle"])
        for path in [*runners, *sorted((root / "slm_core").rglob("[!.]*"))]:
            if path.is_file() and "__pycache__" not in path.parts:
                self.context.update(f"{path.parent.name}/{path.name}".encode() + path.read_bytes())

    def key(self, steps: Sequence[Step]) -> str:
        digest = self.context.copy()
        digest.update(repr([(step.code, step.options) for step in steps]).encode())
        return digest.hexdigest()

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
