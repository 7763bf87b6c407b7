"""Every cell of the book can be copied, every knob turned, and every chapter run in Pyodide."""

import ast
import json
import multiprocessing
import os
import shutil
import subprocess
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import playwright
import pytest

from builder.chapter.excerpts import read_excerpt
from builder.chapter.labels import Translator
from builder.chapter.parse import parse
from builder.chapter.solutions import without_hidden
from builder.chapter.tree import Excerpt
from builder.execution.plan import Results, plan
from builder.execution.schedule import Schedule
from builder.live import assets, frames, repack, runtime
from builder.live.files import unpacking, write_all, zipped
from builder.live.plans import plans
from builder.npm import ROOT

pytestmark = pytest.mark.sweep


def read(path):
    return parse(path.relative_to(ROOT).as_posix(), path.read_text(encoding="utf-8-sig"))


CHOSEN = set(os.environ.get("CHAPTERS", "").split(",")) - {""}
WRITTEN = {
    path.relative_to(ROOT / "docs").with_suffix("").as_posix(): chapter
    for path in sorted((ROOT / "docs").rglob("*.md"))
    if not path.stem.endswith(".zh") and (path.stem in CHOSEN or not CHOSEN)
    if (chapter := read(path)).cells
}
CHAPTERS = {name: without_hidden(chapter) for name, chapter in WRITTEN.items()}  # as read


def labels_of(name):
    twin = ROOT / "docs" / f"{name}.zh.md"
    return (read(twin) if twin.exists() else CHAPTERS[name]).labels or {}


def as_json(cells):
    return [{"name": cell.name, "code": cell.code, "options": cell.options} for cell in cells]


def forked(function, *arguments):
    """Call a function of warm.py in a new process, which has the big packages loaded."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["tests.live.warm"])
    call = f"__import__('tests.live.warm').live.warm.{function}(*arguments)"
    with ProcessPoolExecutor(1, context) as pool:
        return pool.submit(eval, call, {"arguments": arguments}).result()


@pytest.fixture(scope="module")
def built():
    """What the build shows for each chapter, from its cache if possible."""
    wanted = {
        name: replace(plan(chapter), labels=labels_of(name)) for name, chapter in WRITTEN.items()
    }
    schedule = Schedule(ROOT)
    schedule.submit(wanted, prune=False)
    schedule.wait(wanted)
    return {name: schedule.outcome(name) for name in wanted}


def printed_functions(chapter):
    """Yield each function and method that the chapter shows from the library, as file::name."""
    for excerpt in chapter.find(Excerpt):
        text, target = read_excerpt(ROOT, chapter.path, excerpt), excerpt.text
        file = text.split("\n")[0].removeprefix("# ")
        name = target.partition("::")[2] or target.split(".", 2)[2]
        (shown,) = ast.parse(text).body
        if isinstance(shown, ast.ClassDef):
            methods = [node for node in shown.body if isinstance(node, ast.FunctionDef)]
            yield from (f"{file}::{name}.{method.name}" for method in methods)
        else:
            yield f"{file}::{name}"


@pytest.mark.parametrize("name", CHAPTERS)
def test_the_cells_run_the_functions_that_the_chapter_prints(name, built):
    assert isinstance(built[name], Results), built[name]
    assert not set(printed_functions(CHAPTERS[name])) - built[name].called


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_copied_cell_prints_what_the_page_shows(name, built, tmp_path):
    cells, results = CHAPTERS[name].cells, built[name]
    assert isinstance(results, Results), results
    visible = {
        i: cell
        for i, cell in enumerate(cells)
        if not {"fold", "check", "tests"} & set(cell.options)
    }
    files = results.files_for(CHAPTERS[name])
    (archive := tmp_path / "files.zip").write_bytes(zipped(files.items()))
    # Not in the threads: in Python 3.11.7, two calls of ast.parse at once can raise (gh-106905).
    planned = plans(cells, files, results.files)

    def fault(index, cell):
        script = "".join(text for _, text in planned[index]["prelude"]) + cell.code
        if planned[index]["usesFiles"]:
            script = unpacking(files, archive.as_uri()) + script
        printed, error = forked("run_script", script, tmp_path)
        if error and cell.options.get("raises", "\0") not in error:
            return f"Copied alone, {cell.name} fails:\n{error}\n{script}"
        shown = "".join(
            o["text"] for o in results.outputs[cell.name] if o["kind"] in ("text", "warning")
        )
        if printed.rstrip() != shown.rstrip():
            return f"Copied alone, {cell.name} prints\n{printed}\nand not\n{shown}\n{script}"
        return None

    with ThreadPoolExecutor(os.cpu_count()) as threads:
        if faults := list(filter(None, threads.map(fault, visible, visible.values()))):
            pytest.fail("\n\n".join(faults), pytrace=False)


@pytest.fixture(scope="module")
def swept(built):
    """The frames of each chapter. They are cached, so the published site takes the same run."""
    only_ends = os.environ.get("FRAMES") == "ends"
    panels = {
        name: list(frames.panels(chapter, built[name], labels_of(name), only_ends=only_ends))
        for name, chapter in CHAPTERS.items()
        if isinstance(built[name], Results)
    }
    made = frames.make([panel for some in panels.values() for panel in some], ROOT)
    return {name: [made[panel] for panel in some] for name, some in panels.items()}


@pytest.mark.parametrize("name", CHAPTERS)
def test_every_position_of_every_knob_gives_a_result_in_both_languages(name, swept):
    assert not [fault for made in swept[name] for fault in made["faults"]]
    if labels := labels_of(name):
        lines = {line for made in swept[name] for line in made["words"]}
        lines.discard("lp")  # by which matplotlib measures the height of a line
        assert not list(filter(Translator(labels).leftovers, lines))


@pytest.fixture(scope="module")
def in_pyodide(packages, built, tmp_path_factory):
    """What went wrong in each chapter, and in the doctests. Other tests use half the cores."""
    jobs = [(name, as_json(chapter.cells)) for name, chapter in CHAPTERS.items()]
    jobs += [] if CHOSEN else [("doctests", None)]
    cores = min((os.cpu_count() + 1) // 2, 4, len(jobs) // 4 + 1)
    folders = [tmp_path_factory.mktemp("pyodide") for _ in range(cores)]

    repack.repack(packages, runtime.lock())
    # Its engine is as new as a browser's, and runs WebAssembly faster than an old Node's.
    node = shutil.which("node", path=Path(playwright.__file__).with_name("driver"))

    def run(core):
        folder = folders[core]
        (folder / "python.zip").write_bytes(zipped(assets.python_files(ROOT)))
        (folder / "chapters.json").write_text(json.dumps(dict(jobs[core::cores])))
        for name, _ in jobs[core::cores]:
            ran = isinstance(built.get(name), Results)
            files = built[name].files_for(CHAPTERS[name]) if ran else {}
            write_all(files, folder / "files" / name)
        script = Path(__file__).with_name("pyodide.mjs")
        subprocess.run([node, script, repack.folder_for(runtime.lock()), folder], check=True)
        return json.loads((folder / "faults.json").read_bytes())

    with ThreadPoolExecutor(cores) as threads:
        return {
            name: fault for part in threads.map(run, range(cores)) for name, fault in part.items()
        }


@pytest.mark.parametrize("name", [*CHAPTERS, *([] if CHOSEN else ["doctests"])])
def test_it_runs_in_pyodide(name, in_pyodide):
    if in_pyodide[name]:
        pytest.fail(in_pyodide[name], pytrace=False)
