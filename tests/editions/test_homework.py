"""A homework, from the page or from Jupyter to its points."""

import csv
import json
import re
import shutil
import subprocess
import sys
from base64 import b64decode
from io import BytesIO
from zipfile import ZipFile

import nbformat
import pytest
from pypdf import PdfReader

from builder.editions.notebooks.handed_in import filled
from builder.editions.offline import write_offline
from builder.grading import GradingError
from builder.grading.homework import load
from builder.grading.nbgrader import write_course
from tests.builder.conftest import Book
from tests.conftest import ROOT
from tests.editions.test_handed_in import (
    ANSWERS,
    BEST,
    COIN,
    LOSSES,
    MEAN,
    SHARE,
    STORED,
    WHY,
    handed_in,
)
from tests.live.packages import fetch

pytestmark = pytest.mark.sweep


@pytest.fixture(scope="module")
def course(npm, tmp_path_factory):
    book = Book(tmp_path_factory.mktemp("course"))
    book.add_chinese()
    shutil.copytree(ROOT / "slm_core", book.root / "slm_core", dirs_exist_ok=True)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, book.root)
    shutil.copytree(STORED, book.root / "docs/homework", ignore=shutil.ignore_patterns("*.ipynb"))
    book.write("docs/index.md", "# Home")
    book.write("docs/index.zh.md", "# 首页")
    book.build("--strict")
    return book.root


def blank(course, suffix=""):
    return (course / f"site/notebooks/week-1{suffix}.ipynb").read_bytes()


def saved(page):
    with page.expect_download() as download:
        page.locator(".handin-save").tap()
    return download.value.suggested_filename, download.value.path().read_bytes()


def test_a_phone_with_the_offline_copy_saves_and_prints_every_answer(course, browser, tmp_path):
    ZipFile(write_offline(course / "site", tmp_path / "book.zip")).extractall(tmp_path)
    page = browser.new_page(viewport={"width": 375, "height": 667}, has_touch=True)
    page.goto((tmp_path / "book/homework/week-1/index.html").as_uri())
    missing, status = page.locator(".handin li"), page.locator(".handin-status")
    assert missing.count() == 5
    for asked, index in ((COIN, 1), (LOSSES, 0), (LOSSES, 2)):
        page.locator(f"[data-question={asked}] label").nth(index).tap()
    page.locator(f"[data-question={SHARE}] input").fill("half")
    page.locator(f"[data-question={WHY}] textarea").fill(ANSWERS[WHY])
    assert missing.all_inner_texts() == [
        "Exercise 1 (the rents), part 1: this is not a number",
        "Exercise 2 (the best constant)",
    ]
    page.locator(f"[data-question={SHARE}] input").fill(ANSWERS[SHARE])
    page.locator(f"#{BEST}").get_by_role("button", name="Edit").tap()
    page.locator(f"#{BEST} textarea").fill(MEAN)
    page.locator(".handin-save").tap()
    assert (missing.count(), status.inner_text()) == (0, "Give your name and student number first.")
    page.get_by_label("Name", exact=True).fill('Ada: "Li"/<b>')
    page.get_by_label("Student number").fill("００７")

    page.goto((tmp_path / "book/zh/homework/week-1/index.html").as_uri())
    name, data = saved(page)
    nbformat.validate(nbformat.reads(data, 4))
    found = handed_in(data)
    assert (name, found.name, found.number) == (
        "week-1-００７-Ada-Li-b.ipynb",
        'Ada: "Li"/<b>',
        "007",
    )
    assert (found.answers, found.notes) == (ANSWERS, ())

    long = "\n".join(f"line {index} {'wide ' * 40}end{index}" for index in range(40))
    page.locator(f"[data-question={WHY}] textarea").fill(long)
    assert "重新保存" in status.inner_text()
    paper = "".join("".join(s.extract_text() for s in PdfReader(BytesIO(page.pdf())).pages).split())
    for text in ('Ada: "Li"/<b>', "００７", "AC", "11/20", MEAN, "end39"):
        assert "".join(text.split()) in paper
    assert paper.count("wide") == 40 * 40
    page.close()


def test_a_failed_save_says_so_and_the_next_needs_no_storage(course, browser):
    page = browser.new_page(has_touch=True)
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error(); };")
    page.route("**/*.form.js?*", lambda route: route.abort())
    page.goto((course / "site/homework/week-1/index.html").as_uri())
    page.locator(f"#{BEST}").get_by_role("button", name="Edit").tap()
    page.locator(f"#{BEST} textarea").fill(MEAN)
    for field in page.locator(".handin input").all():
        field.fill("1")
    page.locator(".handin-save").press("Enter")
    page.get_by_text("The file could not be made").wait_for()
    page.unroute("**/*.form.js?*")
    page.locator(".study-notice button").tap()
    assert handed_in(saved(page)[1]).answers == {BEST: MEAN}
    page.close()


@pytest.mark.parametrize("suffix", ["", ".zh"])
def test_the_students_notebook_is_blank_and_holds_no_graded_answer(course, suffix):
    assert handed_in(blank(course, suffix)).answers == {}
    text = "\n".join(cell["source"] for cell in json.loads(blank(course, suffix))["cells"][1:])
    keys, _ = json.loads(b64decode(re.search(r'get_ipython\(\), "(.*)"', text)[1]))
    assert [name for name, key in keys.items() if key.keys() != {"letters"}] == [
        "question-a-warm-up"
    ]
    assert not re.findall(r"0\.55|985|205|sum\(y\)|grows fastest|增长越快|✓ \*\*[AC]", text)


def test_nbgrader_gives_the_points_that_grade_does(course, chromium, tmp_path, monkeypatch):
    def run(*command, cwd=tmp_path / "nb"):
        done = subprocess.run([sys.executable, "-m", *command], cwd=cwd, capture_output=True)
        assert not done.returncode, done.stderr.decode()

    shutil.copytree(STORED, folder := tmp_path / "in", ignore=shutil.ignore_patterns("*.md"))
    hard_coded = {COIN: "A", LOSSES: "A", SHARE: "0.561", BEST: "best_constant = lambda y: 3"}
    noisy = {
        SHARE: "0,56",
        BEST: f"{MEAN[:21]}\n    __import__('warnings').warn(str(y)){MEAN[21:]}",
    }
    for number, answers in {"1": hard_coded, "2": noisy}.items():
        (folder / f"{number}.ipynb").write_bytes(
            filled(blank(course), answers | {"number": number})
        )
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    run("builder.grading.nbgrader", "week-1", tmp_path / "nb", cwd=course)
    source = (tmp_path / "nb/source/week-1/week-1.ipynb").read_bytes()
    (folder / "key.ipynb").write_bytes(filled(source, {"number": "key"}))
    monkeypatch.setenv("PYODIDE_PACKAGES", str(fetch()))
    run("builder.grading", "week-1", folder, cwd=course)
    _, *rows = csv.reader((tmp_path / "in-grades/grades.csv").read_text("utf-8-sig").splitlines())
    ours = {
        (row[0].strip('="'), f"tests-{asked}"): float(points)
        for row in rows
        for asked, points in zip(ANSWERS, row[4:9], strict=True)
        if asked != WHY
    }

    run("builder.grading.nbgrader", "week-1", tmp_path / "nb", folder, cwd=course)
    run("nbgrader", "generate_assignment", "week-1")
    run("nbgrader", "autograde", "week-1")
    from nbgrader.api import Gradebook

    with Gradebook(f"sqlite:///{tmp_path}/nb/gradebook.db") as gradebook:
        assert gradebook.find_assignment("week-1").max_score == 11.5
        theirs = {
            (student.id, mark.name): mark.auto_score
            for student in gradebook.students
            for mark in student.submissions[0].notebooks[0].grades
            if mark.cell_type == "code"
        }
    assert theirs == ours
    totals = {who: sum(p for (n, _), p in theirs.items() if n == who) for who, _ in theirs}
    assert totals == {"00123": 8.5, "20260042": 8.5, "1": 0, "2": 5.5, "key": 8.5}
    released = (tmp_path / "nb/release/week-1/week-1.ipynb").read_text("utf-8")
    assert not re.findall(r"0\.55|985|sum\(y\)|grows fastest", released)


def test_the_course_replaces_no_file_and_stays_out_of_the_site(course, tmp_path):
    homework, folder, target = load("week-1", course, course), tmp_path / "in", tmp_path / "nb"
    with pytest.raises(GradingError, match="holds the answers"):
        write_course(homework, course / "site/nb", None)
    folder.mkdir()
    for letter in "AB":
        data = filled(blank(course), {"number": "../7", COIN: letter})
        (folder / f"{letter}.ipynb").write_bytes(b"\xef\xbb\xbf" + data)
    for _ in range(2):
        write_course(homework, target, folder)
    files = {file.parts[-3]: file.read_bytes() for file in target.glob("submitted/*/*/*")}
    assert files.keys() == {"___7", "___7-2"} and files["___7-2"] == data
    (target / "source/week-1/week-1.ipynb").write_text("the teacher's edit")
    with pytest.raises(GradingError, match="Delete it"):
        write_course(homework, target, None)
