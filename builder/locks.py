"""Make builds take turns at a folder that only one can write."""

import logging
from hashlib import sha256
from pathlib import Path
from tempfile import gettempdir

from filelock import AcquireReturnProxy, FileLock, Timeout


def turn_at(folder: Path) -> AcquireReturnProxy:
    """Wait for the folder. The turn lasts for a ``with`` block, or while the result is kept."""
    name = sha256(bytes(folder.resolve())).hexdigest()[:16]
    lock = FileLock(Path(gettempdir(), f"book-{name}.lock"))
    try:
        return lock.acquire(blocking=False)
    except Timeout:
        logging.getLogger("mkdocs.builder").info("Waiting for another build to leave %s", folder)
        return lock.acquire()
