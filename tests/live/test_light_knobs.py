"""No knob makes a reader download SciPy."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from builder.chapter.knobs import knobs
from builder.chapter.parse import parse
from builder.live.page import drawn_by
from builder.npm import ROOT


def requests(cells):
    """Yield the runs that each panel asks for, as it stands and with each of its choices."""
    for index, cell in enumerate(cells):
        found = knobs(cell.code)
        choices = [k.set(cell.code, v) for k in found if k.kind == "choice" for v in k.offer]
        for code in dict.fromkeys([cell.code, *choices] if found else []):
            turned = [{"name": c.name, "code": c.code, "options": c.options} for c in cells]
            turned[index]["code"] = code
            rerun = [cell.name, *drawn_by(cells, index)]
            for i in (i for i, other in enumerate(cells) if other.name in rerun):
                yield {"earlier": turned[:i], "cells": [turned[i]], "language": "en"}


def heavy(cells):
    """Return the cells that would stop for SciPy in a browser that has not loaded it."""
    from builder.live import runner

    sys.modules["scipy"], runner.drawn = None, lambda *_: {}
    found = {}
    with TemporaryDirectory() as folder:
        (picked := Path(folder, "files")).mkdir()
        python = runner.Runner(picked)
        for request in requests(cells):
            name, message = request["cells"][0]["name"], json.dumps(request)
            named = json.loads(python.imports(message))
            result = json.loads(python.run(message, len))
            if {"scipy", "sklearn"} & {*named} or result.get("missing") == "scipy":
                found[name] = result.get("error", "it names scipy")
    return found


@pytest.mark.sweep
def test_no_knob_loads_scipy():
    command = [sys.executable, "-m", "tests.live.test_light_knobs"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, ""), done.stdout + done.stderr


if __name__ == "__main__":  # in a process that has not imported SciPy
    chosen = set(os.environ.get("CHAPTERS", "").split(",")) - {""}
    for path in sorted((ROOT / "docs").rglob("*.md")):
        if not path.stem.endswith(".zh") and (path.stem in chosen or not chosen):
            chapter = parse(path.name, path.read_text(encoding="utf-8-sig"))
            for name, error in heavy(chapter.cells).items():
                print(f"{path.stem}: a knob runs {name}, which loads SciPy:\n{error}")
