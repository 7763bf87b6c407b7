"""Runs inside Pyodide: every chapter in /shared/chapters.json, and the library's doctests."""

import doctest
import io
import json
import sys
import time
import warnings
from contextlib import chdir
from importlib import import_module
from pathlib import Path

sys.path.insert(0, "/book")
runner = import_module("builder.live.runner")


def run_chapter(cells):
    """Return what is wrong. All cells share their variables, so that each runs once."""
    variables, any_drawn = {"__name__": "__main__"}, False
    for cell in (runner.Cell(**cell) for cell in cells):
        if "tests" in cell.options:  # which pass only after the solution
            continue
        tests = [c for c in cells if c["options"].get("tests", "") == cell.options.get("solves")]
        with warnings.catch_warnings(record=True) as caught, runner.output_to(io.StringIO()):
            warnings.simplefilter("ignore", DeprecationWarning)
            warnings.simplefilter("ignore", ResourceWarning)
            warnings.filterwarnings("ignore", "tqdm:disabling monitor")
            try:
                for part in [cell, *(runner.Cell(**test) for test in tests)]:
                    runner.execute(part, variables)
                for figure in runner.take_figures()[:1]:  # a slider's frames are alike, and slow
                    if any_drawn:  # laying out takes a second pass, and is alike for all
                        figure.set_layout_engine("none")
                    any_drawn = runner.drawn(figure, str)
            except Exception as error:
                if type(error).__name__ != cell.options.get("raises"):
                    return f"{cell.name}:\n{runner.failure(error, [], str)['error']}"
        if caught and "warns" not in cell.options:
            return f"{cell.name} warns: {caught[0].message!r}"
    return ""


def run_doctests():
    report, tried = io.StringIO(), 0
    checker = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for file in sorted(Path("/book/slm_core").rglob("*.py")):
        name = ".".join(file.relative_to("/book").with_suffix("").parts).removesuffix(".__init__")
        for test in doctest.DocTestFinder().find(import_module(name)):
            tried += checker.run(test, out=report.write).attempted
            runner.take_figures()
    return report.getvalue() if tried else "no doctest was found"


if __name__ == "__main__":  # pytest imports this file too, in search of doctests
    faults = {}
    for name, cells in json.loads(Path("/shared/chapters.json").read_bytes()).items():
        start = time.perf_counter()
        sys.path.insert(0, folder := f"/shared/files/{name}")
        with chdir(folder), import_module("numpy").printoptions():
            faults[name] = run_doctests() if cells is None else run_chapter(cells)
        sys.path.remove(folder)
        for module in Path(folder).rglob("*.py"):  # another page may have one of the same name
            dotted = ".".join(module.relative_to(folder).with_suffix("").parts)
            sys.modules.pop(dotted.removesuffix(".__init__"), None)
        print(f"{name}: {time.perf_counter() - start:.1f} s {faults[name]}", flush=True)
    Path("/shared/faults.json").write_text(json.dumps(faults))
