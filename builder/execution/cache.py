"""Keep results on disk under a hash of their inputs."""

import json
import os
import sys
from collections.abc import Collection, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any
from uuid import uuid4


def library_files(root: Path) -> list[Path]:
    paths = sorted((root / "slm_core").rglob("[!.]*"))
    return [path for path in paths if path.is_file() and "__pycache__" not in path.parts]


def digest(files: Sequence[Path]) -> str:
    """Return a hash of the names and contents of `files`."""
    parts = [(file.parts[-2:], sha256(file.read_bytes()).digest()) for file in files]
    return sha256(repr(parts).encode()).hexdigest()


class Cache:
    """One file an entry: a checksum line, then JSON. Every key covers the contents of `inputs`."""

    def __init__(self, folder: Path, inputs: Sequence[Path]) -> None:
        self.folder = folder
        self.folder.mkdir(parents=True, exist_ok=True)
        self.context = (sys.version, sys.prefix, digest(inputs))

    def key(self, *parts: object) -> str:
        return sha256(repr((self.context, parts)).encode()).hexdigest()

    def load(self, key: str) -> Any:
        """Return the stored entry, or `None` if it is missing or damaged."""
        try:
            checksum, _, body = (self.folder / key).read_bytes().partition(b"\n")
        except FileNotFoundError:
            return None
        return json.loads(body) if checksum == sha256(body).hexdigest().encode() else None

    def store(self, key: str, entry: Any) -> None:
        body = json.dumps(entry).encode()
        draft = self.folder / f"{key}.{uuid4().hex}"
        draft.write_bytes(sha256(body).hexdigest().encode() + b"\n" + body)
        with suppress(FileNotFoundError, PermissionError):  # another build pruned it, or reads it
            os.replace(draft, self.folder / key)

    def prune(self, keys: Collection[str]) -> None:
        """Delete all that does not belong to one of `keys`."""
        for path in self.folder.iterdir():
            if path.stem not in keys:
                path.unlink(missing_ok=True)
