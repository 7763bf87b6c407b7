"""Check formulas with the locked KaTeX."""

import json
import subprocess
from pathlib import Path

from builder.site.book import Book


def check(names: list[str], book: Book) -> None:
    """Report each formula of these pages that KaTeX rejects."""
    found = {formula: name for name in names for formula in book.rendered[name].formulas()}
    if not found:
        return
    done = subprocess.run(
        ["node", str(Path(__file__).with_name("check_formulas.js"))],
        input=json.dumps(list(found)),
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    )
    for ((tex, _), name), complaint in zip(found.items(), json.loads(done.stdout), strict=True):
        if complaint:
            book.report(name, tex, complaint)
