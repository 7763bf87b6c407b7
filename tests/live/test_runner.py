"""The worker's Python half, run natively: what it remembers, and what it forgets."""

import json
import os

import pytest

from builder.chapter.knobs import knobs


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs the last of some cells, and returns its result."""
    monkeypatch.setattr(os, "environ", os.environ.copy())  # the runner sets Matplotlib up
    from builder.live.runner import Runner

    runner = Runner(tmp_path)

    def run(*codes, **more):
        *earlier, cell = ({"name": f"c{i}", "code": code} for i, code in enumerate(codes))
        return json.loads(
            runner.run(json.dumps({"earlier": earlier, "cells": [cell], **more}), len)
        )

    return run


def test_needs_are_not_recomputed_when_two_cells_take_turns(run):
    slow = "from uuid import uuid4\na = uuid4()\nb = uuid4()"
    seen = {
        run(slow, f"knob = {knob}", f"knob\nprint({name})")["text"]
        for knob in range(20)
        for name in "ab"
    }
    assert len(seen) == 2


@pytest.mark.parametrize(
    ("need", "code"),
    [
        ("import numpy as np\nrng = np.random.default_rng(0)", "print(rng.random())"),
        ("a = []\ndef f():\n    a.append(1)\n    return a", "print(f())"),
        ("def f(a=[]):\n    a.append(1)\n    return a", "print(f())"),
        ("f = (lambda a: lambda: a.append(1) or a)([])", "print(f())"),
        ("a = (i for i in range(9))", "print(next(a))"),
        ("a = 1", "print('b' in dir(), a)\nb = a = 2"),
        ("import os", "print(os.listdir())\nopen('left', 'w').close()"),
        (
            "from pathlib import Path\nPath('a.csv').write_text('1')",
            "print(Path('a.csv').read_text())",
        ),
        ("import numpy as np\nnp.set_printoptions(precision=2)", "print(np.ones(1) / 3)"),
    ],
)
def test_a_second_run_gives_what_the_first_gave(run, need, code):
    first = run(need, code)
    assert "error" not in first and run(need, code) == first


def test_a_module_in_a_subfolder_finds_its_data_in_every_run(run, tmp_path, monkeypatch):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/lodger.py").write_text("def n(): return open(__file__ + '.txt').read()")
    (tmp_path / "lib/lodger.py.txt").write_text("5")
    monkeypatch.syspath_prepend("lib")
    for _ in range(2):
        result = run("import lodger\nprint(lodger.n())")
        assert result["text"] == "5\n" and "warnings" not in result


def test_a_traceback_names_the_line_of_an_earlier_cell(run):
    error = run("import os\nunused = 1\n\ndef f():\n    return 1 / 0", "f()")["error"]
    assert '"cell c1", line 1\n    f()' in error
    assert '"cell c0", line 5, in f\n    return 1 / 0' in error and "runner" not in error


def test_a_missing_package_is_named_for_the_worker_to_load(run):
    assert run("import absent.part")["missing"] == "absent"


@pytest.mark.parametrize(
    ("body", "advice", "outcome"),
    [("x", "两倍", "返回：3"), ("{}['k']", "代码抛出了 KeyError", "异常：KeyError: 'k'")],
)
def test_a_failed_case_is_described_in_the_pages_language(run, body, advice, outcome):
    tests = "from slm_core.exercises import expect\nexpect(f, 3, gives=6, hint='twice')"
    cells = [{"name": "f", "code": f"def f(x): return {body}"}, {"name": "t", "code": tests}]
    result = run("", cells=cells, language="zh", labels={"twice": "两倍"})
    assert result["failedCase"] == advice
    assert result["comparison"] == f"输入：f(3)\n{outcome}\n应为：6"
    assert ('"cell f", line 1' in result.get("error", "")) == ("异常" in outcome)


LABELS = {"bias": "偏差", "extra bias": "额外偏差", "degree {}": "{} 次", "rows": "行数"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gbk"])
def test_the_readers_file_is_never_translated(run, tmp_path, encoding):
    (tmp_path / "我的 #1.csv").write_text("面;积Bias;kind\n1;2;degree\n", encoding=encoding)
    shows = "print('rows, bias, extra bias, degree 2')"
    more = {"labels": LABELS, "picked": ["我的 #1.csv"]}
    result = run(r'FILE = "我的 \u00231.csv"', f"FILE\n{shows}", **more)
    assert result["text"] == "行数, bias, 额外偏差, degree 2\n"
    assert run(shows, **more)["text"] == "行数, 偏差, 额外偏差, 2 次\n"  # it does not read the file


def test_what_the_reader_types_is_never_translated(run):
    originals = {"c0": "names = ['rows']"}
    result = run("names = ['rows', 'bias']", "print(*names)", labels=LABELS, originals=originals)
    assert result["text"] == "行数 bias\n"


def test_a_copy_does_not_write_an_example_over_the_readers_file(run):
    codes = ["open('a.csv', 'w').write('example')", "print(open('a.csv').read())"]
    survey = {"cells": [{"name": f"c{i}", "code": c} for i, c in enumerate(codes)], "readers": []}
    assert run("", survey=survey, picked=[])["plans"][1]["cells"] == ["c0"]
    assert run("", survey=survey, picked=["a.csv"])["plans"][1]["prelude"] == []


def test_a_cell_that_reads_with_pandas_alone_gets_a_preview_whatever_columns_it_names(
    run, tmp_path
):
    (tmp_path / "mine.csv").write_text("town;area;rent\nEly;30;400\nUlm;45;620\n")
    code = """FILE = "mine.csv"  # file "Your CSV"
TARGET = "mass"  # column "Target"
header = pd.read_csv(FILE, nrows=0, **options).columns
header.get_loc(TARGET)"""
    assert len(knobs(code)) == 2
    result = run("import pandas as pd\noptions = dict(sep=';')", code)
    assert "KeyError" in result["error"]
    assert (result["preview"]["features"], result["preview"]["target"]) == (["area"], "rent")
    assert result["preview"]["rows"] == [["2", "Ely", "30", "400"], ["3", "Ulm", "45", "620"]]
