"""Time the author's loop, in a copy of the checkout so that its own cache is left alone."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
EDITED = "docs/generalization/overfitting.md"


def timed(folder: Path, *command: str | Path) -> tuple[float, str]:
    """Return the seconds that a command takes, and its log."""
    environment = {name: value for name, value in os.environ.items() if name != "CHAPTERS"}
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return time.perf_counter() - start, done.stderr


def measure(book: Path) -> str:
    """Return one table row: three builds, and the English notebooks run one after another."""

    def build() -> str:
        seconds, log = timed(book, sys.executable, "-m", "mkdocs", "build", "--strict")
        return f"{seconds:.1f} s ({len(re.findall(r'] Ran ', log))})"

    cold, warm = build(), build()
    chapter = book / EDITED
    text = re.sub(r"```python .*\n", r"\g<0>pass\n", chapter.read_text(encoding="utf-8"), count=1)
    chapter.write_text(text, encoding="utf-8")
    edited = build()
    notebooks = [path for path in book.glob("site/notebooks/*.ipynb") if ".zh." not in path.name]
    execute = Path(sys.executable).with_name("jupyter-execute")
    serial = sum(timed(book, execute, notebook)[0] for notebook in notebooks)
    return f"| {cold} | {warm} | {edited} | {serial:.1f} s ({len(notebooks)}) |\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="replace the row on the site's page")
    write = parser.parse_args().write
    with TemporaryDirectory() as folder:
        leave_out = shutil.ignore_patterns(".git", ".venv", ".*cache", "site", "__pycache__")
        row = measure(shutil.copytree(ROOT, Path(folder, "book"), ignore=leave_out))
    print(f"| Cold | Unchanged | One cell edited | Notebooks |\n{row}", end="")
    if write:
        (ROOT / "includes" / "benchmark-build.md").write_text(row, encoding="utf-8")


if __name__ == "__main__":
    main()
