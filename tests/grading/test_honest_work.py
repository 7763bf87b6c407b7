"""What works where the student wrote it earns its points, or else the teacher is told."""

import json
import locale
from dataclasses import asdict
from types import SimpleNamespace

import numpy as np
import pytest
from bs4 import BeautifulSoup

from builder.chapter.parse import parse
from builder.execution.plan import Results
from builder.grading import GradingError
from builder.grading.command import _summarize
from builder.grading.homework import Homework
from builder.grading.inside.judge import Judge
from builder.grading.inside.student import Student
from builder.grading.jobs import Verdict
from builder.grading.marks import Marks
from builder.grading.reports import write_reports
from builder.grading.scores import Graded, Score, score
from builder.grading.submissions import Submission, collect
from tests.grading.test_judge import verdict

GIVEN, STUB, TESTS = "cell-data", "cell-root", "tests-cell-root"
BLANK = {GIVEN: "power = 0.5", STUB: "def root(x):\n    pass", TESTS: "..."}
RIGHT = "def root(x):\n    return x**power"
PAGE = """\
# 第三周作业

```python name=data
power = 0.5
```

!!! exercise "第 1 题" points=2

    请写出求平方根的函数。

    ```python name=root stub
    def root(x):
        pass
    ```

    ```python name=root-tests tests=root
    import math
    assert math.isclose(root(4), 2)
    ```

    ```python name=root-more tests=root hidden
    assert root(9) == 3
    ```

    ```python name=root-solution solves=root
    three = 3
    def root(x):
        return x**power
    ```
"""


def homework(page=PAGE):
    return Homework(None, "a.md", parse("a.md", page), Results({}, {}))


def graded(folder, changed, above="", below="", output=""):
    page = homework()

    def of(submission, question):
        job = [page.task(question), page.work(question, submission.handed_in.cells)]
        judge = Judge(Student(lambda _: None).serve)
        return Verdict(**json.loads(judge.serve(json.dumps([*map(asdict, job)]))))

    sources = {"student-name": "张三", "student-number": "1", "above": above}
    cells = [
        {"id": name, "cell_type": "code", "source": source, "outputs": [{"text": [output]}]}
        for name, source in (sources | BLANK | changed | {"below": below}).items()
    ]
    record = {"slm_book": {"format": 1, "page": "a.md"}}
    (folder / "a.ipynb").write_text(json.dumps({"metadata": record, "cells": cells}))
    return score(collect(folder, page)[0], page, SimpleNamespace(of=of), None)


@pytest.mark.parametrize(
    ("changed", "added"),
    [
        ({STUB: f"import not_in_the_page\ndisplay(power)\n{RIGHT}"}, {}),
        ({STUB: "def root(x):\n    display(x)\n    return math.sqrt(x)"}, {}),  # the tests' import
        ({GIVEN: "from math import sqrt\npower = 0.5", STUB: "root = sqrt"}, {}),
        ({GIVEN: "power = 7", STUB: RIGHT}, {}),  # as the page was before it was mended
        ({STUB: "root = lambda x: helper(x)"}, {"below": "def helper(x): return x**power"}),
        ({STUB: "root = lambda x: pow(x, 0.5)"}, {"below": "def pow(x): pass"}),
        ({STUB: RIGHT}, {"below": "def root(x): return 0"}),
        ({}, {"below": RIGHT}),
        ({}, {"above": RIGHT}),
    ],
)
def test_a_right_answer_earns_its_points_wherever_its_pieces_stand(tmp_path, changed, added):
    result = graded(tmp_path, changed, **added)
    assert (result.total, result.notes) == (2, [])


@pytest.mark.parametrize(
    ("changed", "output", "note"),
    [
        ({GIVEN: "power = 2", STUB: "root = lambda x: x ** (1 / power)"}, "", "不一致：data"),
        ({STUB: "from not_in_the_page import root"}, "", "第 1 题：未通过测试，且代码导入了"),
        ({STUB: "root = in_a_deleted_cell"}, "全部用例通过。\n", "第 1 题：未得分，但"),
    ],
)
def test_a_failure_that_may_be_ours_is_named(tmp_path, changed, output, note):
    result = graded(tmp_path, changed, output=output)
    assert result.total == 0 and len(result.notes) == 1 and note in result.notes[0]


def test_the_console_is_chinese_and_doubts_a_part_that_all_fail(tmp_path, capsys):
    wrong, right = graded(tmp_path, {STUB: "root = abs"}), graded(tmp_path, {STUB: RIGHT})
    _summarize([wrong] * 5, homework(), tmp_path)
    assert capsys.readouterr().out.startswith("第 1 题：5 份作答无一得分")
    _summarize([wrong] * 5 + [right], homework(), tmp_path)
    assert capsys.readouterr().out.startswith("已评 6 份")


def test_a_report_typesets_the_teachers_formulas_and_nothing_of_the_students(tmp_path, npm):
    page = r"""# Homework

!!! question "Question (the $L_1$ loss)" points=1+1

    Is $b < c$, by \eqref{def:d}?

    $$d \label{def:d}$$

    - [ ] $e$
    - [x] $f$
    - [?] Since $g$.
"""
    work, typed = homework(page), r'$x$ \(y\) <span class="arithmatex">\(z\)</span> *w*'
    scores = [Score(question, typed, "wrong", 0, typed) for question in work.graded]
    write_reports([Graded(Submission(None, typed, typed), scores, [typed])], work, tmp_path)
    report = BeautifulSoup(next(tmp_path.glob("reports/*")).read_bytes(), "html.parser")
    formulas = [tex.text.split()[0] for tex in report.select(".katex annotation")]
    assert formulas == ["L_1", "b", "d", "e", "f", "L_1", "b", "d", "g"]
    assert "by (1)?" in report.text and report.text.count(typed) == 8
    assert "url(data:font/woff2" in report.style.text and "fonts/" not in report.style.text


def test_hidden_tests_may_not_ask_for_what_only_the_solution_names():
    page = homework(PAGE.replace("root(9) == 3", "root(9) == three"))
    with pytest.raises(GradingError, match="用到了 three"):
        page.task(page.graded[0])


@pytest.mark.parametrize(
    ("tests", "answer"),
    [
        ("assert f['z'] == 0", "from collections import defaultdict\nf = defaultdict(int)"),
        ("assert f == {'a'}", "f = {'a': 1}.keys()"),
        ("r = np.random.RandomState(0); assert f(r) != f(r)", "f = lambda r: r.rand()"),
    ],
)
def test_a_value_behaves_as_it_does_in_the_page(tests, answer):
    assert verdict(tests, answer)["kind"] == "passed"


def test_a_seed_in_the_tests_reaches_the_answer(monkeypatch):
    serve = Student.serve

    def apart(self, message):  # as in an interpreter of its own
        np.random.set_state(np.random.RandomState().get_state())  # noqa: NPY002
        return serve(self, message)

    monkeypatch.setattr(Student, "serve", apart)
    tests = "np.random.seed(3)\nassert f() == np.random.RandomState(3).rand()"
    assert verdict(tests, "f = lambda: np.random.rand()")["kind"] == "passed"


def test_a_german_excel_gets_its_columns_and_gives_back_its_letters(tmp_path, monkeypatch):
    monkeypatch.setattr(locale, "localeconv", lambda: {"decimal_point": ","})
    monkeypatch.setattr(locale, "getencoding", lambda: "cp1252")
    marks = Marks(file := tmp_path / "marks.csv", "en")
    marks.mark("k1", 2.5, {"place": 0, "name": "Jörg"})
    marks.save()
    text = file.read_bytes().decode("utf-8-sig")
    assert text.endswith("Comment;Key\r\n;;Jörg;;2,5;;;k1\r\n")
    file.write_bytes(text.replace(";;;k1", ";1,5;schön;k1").encode("cp1252"))
    mark = Marks(file, "en").mark("k1", 2.5, {})
    assert (mark.points, mark.comment) == (1.5, "schön")
