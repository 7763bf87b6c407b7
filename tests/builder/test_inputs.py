"""What a chapter may read, what makes it run again, and what readers get of it."""

import json
import os
import re
import subprocess
import sys
from zipfile import ZipFile

import pytest

from builder.chapter.errors import BookError
from builder.chapter.parse import parse
from builder.execution.plan import plan
from builder.execution.schedule import Schedule
from builder.npm import ROOT
from tests.conftest import in_sweeps

HELPER = "from pathlib import Path\nn = int(open(Path(__file__).parent / 'data' / 'n.txt').read())"
CHILD = "import subprocess, sys\nsubprocess.run([sys.executable, '-c', {!r}], check=True)"


def page(*codes):
    cells = (f"```python name=c{i}\n{code}\n```\n" for i, code in enumerate(codes))
    return "# Title\n\n" + "".join(cells)


@pytest.fixture
def run(book):
    """Runs a page of these cells as a build would, and returns its outcome."""
    schedule = Schedule(book.root)
    book.write("docs/part/helper.py", HELPER)
    book.write("docs/part/data/n.txt", "7")

    def run(*codes):
        schedule.submit(plans := {"a": plan(parse("docs/part/a.md", page(*codes)))}, prune=False)
        schedule.wait(plans)
        return schedule.outcome("a")

    return run


def is_cached(book, codes):
    schedule = Schedule(book.root)
    schedule._plans = {"a": plan(parse("docs/part/a.md", page(*codes)))}  # `submit` would run it
    return schedule.outcome("a") is not None


def test_a_chapter_is_stale_after_a_change_to_anything_that_it_read(book, run, subtests):
    book.write("slm_core/childs.py", "def used(): pass\ndef unused(): pass")
    book.write("docs/part/more/1.csv", "")
    book.write("docs/part/unread.csv", "")
    codes = [
        "import helper, os\nprint(helper.n, os.path.exists('later.csv'))",
        "for name in os.listdir('more'):\n    print(open(f'more/{name}').read())",
        CHILD.format("from slm_core.childs import used; used()"),
    ]
    results = run(*codes)
    assert results.printed("c0") == "7 False"
    assert results.files["c0"] == {"helper.py": HELPER.encode(), "data/n.txt": b"7"}
    assert results.files["c1"] == {"more/1.csv": b""}
    assert results.called == {"slm_core/childs.py::used"}
    book.write("docs/part/unread.csv", "edited")
    assert is_cached(book, codes)
    for name in ["helper.py", "data/n.txt", "later.csv", "more/2.csv", "../../slm_core/childs.py"]:
        file = book.root / "docs/part" / name
        before = file.exists() and file.read_bytes()
        file.write_text("8")
        with subtests.test(name):
            assert not is_cached(book, codes)
        file.write_bytes(before) if before else file.unlink()
    book.write("docs/part/data/n.txt", "8")
    assert run(*codes).printed("c0").startswith("8")  # from the same schedule, as under `serve`


@pytest.mark.sweep
def test_readers_get_what_compiled_code_a_knob_or_a_second_import_reads(book, run):
    matrix = "%%MatrixMarket matrix array real general\n1 1\n5\n"
    for name in ["m.mtx", "log.txt", "01.csv", "02.csv", "03.csv", "kit/unused.py"]:
        book.write(f"docs/part/{name}", matrix)
    book.write("docs/part/kit/__init__.py", "")
    book.write("docs/part/kit/a.py", "import helper")
    book.write("docs/part/kit/b.py", "from . import a")
    kit = {"kit/__init__.py", "kit/a.py", "helper.py", "data/n.txt"}
    wanted = {
        "import scipy.io\nscipy.io.mmread('m' + '.mtx')": {"m.mtx"},
        "open('log.txt', 'a').close()": {"log.txt"},
        'week = 1  # slider "Week": 1 to 2\nopen(f"{week:02d}.csv").close()': {"01.csv", "02.csv"},
        "import kit.a": kit,
        "import kit": {"kit/__init__.py"},
        "from kit import b": kit | {"kit/b.py"},
    }
    results = run(*wanted)
    assert list(map(set, results.files.values())) == list(wanted.values())
    book.write("docs/part/m.mtx", matrix.replace("5", "6"))
    assert not is_cached(book, wanted)


@pytest.mark.sweep
def test_a_file_that_only_another_program_looked_at_stays_secret(book, run):
    book.write("docs/part/solution.py", "secret = 1")
    scanner = "import os; [open(name).read() for name in os.listdir() if '.' in name]"
    results = run(CHILD.format(scanner).replace("'-c'", "'-S', '-c'"), "import helper")
    assert {name for files in results.files.values() for name in files} == {
        "helper.py",
        "data/n.txt",
    }


REFUSED = {
    "absolute": ("import pandas\npandas.read_csv(ROOT + '/docs/part/data/n.txt')", "uses .*n.txt"),
    "unseeded": ("import numpy\nnumpy.random.default_rng().random()", "give it a seed"),
    "child": (CHILD.format("import outside"), "uses .*outside.py"),
    "writing": ("open(ROOT + '/docs/part/new.txt', 'w').close()", "may not write"),
    "writing away": ("open(ROOT + '/new.txt', 'w').close()", "uses .*new.txt"),
    "listing": ("import os\nos.listdir(ROOT)", "which readers will not have"),
    "unread": ("import os\nprint(os.listdir())", "gives another result"),
    "no folder": ("open('data/new.txt', 'w').close()", "FileNotFoundError"),
    "unlogged": ("import os\nos.stat(OUTSIDE)", "uses .*outside.py"),
    "database": ("import sqlite3\nsqlite3.connect(ROOT + '/outside.py').close()", "outside.py"),
    "download": (
        "import http.client, socket\nserver = socket.create_server(('127.0.0.1', 0))\n"
        "(client := http.client.HTTPConnection(*server.getsockname())).connect()",
        "uses 127.0.0.1",
    ),
    "settings": ("import os\nassert 'ONLY_MINE' in os.environ", "AssertionError"),
    "legacy": ("import numpy\nprint(numpy.random.rand())", "differs from run to run"),
    "standard": ("from random import random\nprint(random())", "differs from run to run"),
    "handed on": (
        "from numpy.random import default_rng\nprint(default_rng(None).spawn(1)[0].random())",
        "differs from run to run",
    ),
    "magic": ("%time 1", "SyntaxError"),
    "display": ("display(1)", "NameError"),
}


@pytest.mark.parametrize("case", ["absolute", *map(in_sweeps, list(REFUSED)[1:])])
def test_what_only_the_author_could_repeat_is_refused(book, run, case, monkeypatch):
    monkeypatch.setenv("PYTHONOPTIMIZE", "1")
    monkeypatch.setenv("ONLY_MINE", "1")
    book.write("outside.py", "")
    code, message = REFUSED[case]
    code = code.replace("OUTSIDE", repr(str(book.root / "outside.py")))
    outcome = run(code.replace("ROOT", repr(str(book.root))))
    assert isinstance(outcome, BookError)
    assert re.match(rf"docs/part/a.md:[3-6]: the cell 'c0' .*{message}", str(outcome)), outcome


@pytest.mark.sweep
def test_draws_that_change_nothing_and_files_of_the_runs_own_making_pass(book, run):
    results = run(
        "import numpy\nunused = numpy.random.rand()\nnumpy.random.seed(1)",
        "print(numpy.random.rand())",
        "import pathlib\npathlib.Path('helper.py').write_text('n = 1')\nimport helper",
    )
    assert results.files == {}
    assert (book.root / "docs/part/helper.py").read_text() == HELPER


@pytest.mark.sweep
def test_a_notebook_carries_its_files_and_a_solutions_stay_secret(npm, book, tmp_path_factory):
    for name in ["pyproject.toml", "README.md", "LICENSE"]:
        book.write(name, (ROOT / name).read_text(encoding="utf-8"))
    book.write("docs/part/helper.py", f"import pandas\n{HELPER}")
    book.write("docs/part/data/n.txt", "7")
    book.write("docs/part/answer.py", "")
    solution = "\n??? solution\n\n    ```python name=s\n    import answer\n    ```\n"
    hidden = "```python name=h hidden\nimport helper\nopen('key.txt').close()\n```\n"
    links = '\n![A](<a b.svg>) <img alt="A" src="../a%20b.svg"> [B](<a b.svg>) [C](data/n.txt)\n'
    book.write("docs/part/key.txt", "")
    book.write("docs/part/a b.svg", "<svg/>")
    text = page("import helper\nprint(helper.n)").replace("```", hidden + "```", 1)
    book.write("docs/part/a.md", text + links + solution)
    book.environment["STUDENT_EDITION"] = "1"
    book.build("--strict")
    (archive,) = book.root.glob("site/assets/live/files-*.zip")
    with ZipFile(archive) as files:
        assert sorted(files.namelist()) == ["data/n.txt", "helper.py"]

    cells = json.loads((book.root / "site/notebooks/a.ipynb").read_bytes())["cells"]
    image = "data:image/svg+xml;base64,PHN2Zy8+"  # there is no site_url to lead to
    assert cells[-1]["source"] == f'![A]({image}) <img alt="A" src="{image}"> B C'
    first, code = (cell["source"] for cell in cells if cell["cell_type"] == "code")
    assert re.findall("%pip.*", first) == ['%pip install --quiet {wheel} "pandas"']
    unpacking = first[first.index("# Unpack") :]
    (elsewhere := tmp_path_factory.mktemp("reader")).joinpath("helper.py").write_text("n = 0")
    command = [sys.executable, "-c", unpacking * 2 + code]
    assert subprocess.check_output(command, cwd=elsewhere, text=True) == "7\n"
    assert sorted(os.listdir(elsewhere)) == [archive.stem, "helper.py"]
    assert (elsewhere / "helper.py").read_text() == "n = 0"


@pytest.mark.sweep
def test_two_builds_at_once_both_succeed(book):
    book.write("docs/index.md", page("print(6 * 7)"))
    builds = [book.start("build", "--strict") for _ in range(2)]
    assert [build.wait() for build in builds] == [0, 0], book.log()
    assert "42" in book.html()


@pytest.mark.sweep
def test_a_build_that_cannot_be_right_says_why(book):
    book.write("docs/index.md", "# Title")
    book.write(".cache", "a file, where a folder should be")
    for flag, cause in [("--dirty", "old numbers"), ("--clean", ".cache")]:
        command = [*book.command, "build", flag]
        done = subprocess.run(command, cwd=book.root, capture_output=True, text=True)
        said = done.stdout + done.stderr
        assert done.returncode and cause in said and "Traceback" not in said
