"""A reader's work, and an old link, follow what moves to another page."""

import json

import pytest
from playwright.sync_api import expect

from tests.conftest import ROOT
from tests.live.reader import serve

pytestmark = pytest.mark.sweep
PROGRESS = ROOT / "docs/reference/progress.md"
CELL = "```python name={0}\n{0} = 1\n```\n\n"
QUESTION = '!!! question "Question (a coin)"\n\n    - [ ] One.\n\n        No.\n\n    - [x] Two.\n\n'
SPLIT = "---\nmoved_from: [old.md, renamed.md]\n---\n\n# New\n\n## Bagging\n\n"
EXERCISE = '!!! exercise "Exercise {}"\n\n    - {}\n\n'
STAYS = EXERCISE.format(1, "[=] {{ 1 + 2 }} ± 0.1")
GO = EXERCISE.format(1, "[=] {{ 2 + 3 }} ± 0.1") + EXERCISE.format(2, "[?] It averages.")


@pytest.fixture(scope="module")
def url(shared_book, npm):
    shared_book.write("docs/old.md", "# Old\n\n" + CELL.format("both") + STAYS)
    cells = "".join(map(CELL.format, ["both", "moved", "third"]))
    shared_book.write("docs/new.md", SPLIT + cells + GO)
    shared_book.write("docs/asked.md", f"---\nmoved_from: [old.md]\n---\n\n# Asked\n\n{QUESTION}")
    shared_book.write("docs/reference/progress.md", PROGRESS.read_text(encoding="utf-8"))
    shared_book.build("--strict")
    with serve(shared_book.root) as host:
        yield f"{host}site/"


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def edit(code, time=1):
    return {"code": code, "original": "0", "time": time}


def store(page, url, records):
    page.goto(f"{url}404.html")
    for key, value in records.items():
        kind, place = key.split(":")
        item = [f"slm-book:{kind}:1:/site/{place}", json.dumps(value)]
        page.evaluate("item => localStorage.setItem(...item)", item)


def record(kind, page, name, value):
    return {"kind": kind, "page": page, "name": name, "value": value}


def take(page, records):
    text = json.dumps({"format": "slm-book-progress", "version": 1, "records": records})
    file = {"name": "a.json", "mimeType": "application/json", "buffer": text.encode()}
    page.locator("#progress-file input").set_input_files(file)
    page.locator("#progress-file [role=status]:not(:empty)").wait_for()


def stored(page):
    items = page.evaluate("({...localStorage})").items()
    work = [(k, v) for k, v in items if "slm-book" in k and ":read:" not in k]
    return {k[9:].replace(":1:/site/", ":"): json.loads(v) for k, v in work}


@pytest.mark.parametrize("first", ["old", "new"])
def test_an_edit_follows_its_cell_whichever_page_opens_first(page, url, first):
    edits = {"old#both": "both = 2", "old#moved": "moved = 3", "renamed#third": "third = 4"}
    store(page, url, {f"edit:{place}": edit(code) for place, code in edits.items()})
    page.goto(f"{url}{first}/")
    assert not page.locator(".live-orphans").count()
    page.goto(f"{url}new/")
    for cell, code in [("both", "both = 1"), ("moved", "moved = 3"), ("third", "third = 4")]:
        expect(page.locator(f"#cell-{cell}")).to_contain_text(code, use_inner_text=True)
    assert stored(page).keys() == {"edit:old#both", "edit:new#moved", "edit:new#third"}


def test_an_imported_record_moves_and_replaces_no_newer_work(page, url):
    store(page, url, {"edit:new#moved": edit("newer", time=2)})
    page.goto(f"{url}reference/progress/")
    answer = record("answer", "old", "question-a-coin", {"value": "k"})
    take(page, [record("edit", "old", "moved", edit("older")), answer])
    now = stored(page)
    assert now.pop("edit:new#moved")["code"] == "newer"
    assert now.pop("answer:asked#question-a-coin") == {"value": "k"}
    assert [other["value"]["code"] for other in now.values()] == ["older"]


@pytest.mark.parametrize("first", ["asked", "import"])
def test_answers_follow_exercises_whose_numbers_change(page, url, first):
    for name, answer in [("old", "3"), ("new", "5")]:
        page.goto(f"{url}{name}/")
        page.locator("#exercise-1 input").fill(answer)
        page.locator("#exercise-1 .check-answer").click()
    page.locator("#exercise-2 textarea").fill("a draft")
    now = stored(page)
    places = ["new#exercise-1", "old#exercise-1", "new#exercise-2"]
    before = {f"exercise-{n}": now[f"answer:{place}"] for n, place in enumerate(places, 1)}
    page.goto(f"{url}404.html")
    page.evaluate("localStorage.clear()")
    if first == "import":  # into a browser that has a record under one of the old numbers
        store(page, url, {"answer:old#exercise-1": before["exercise-2"]})
        page.goto(f"{url}reference/progress/")
        take(page, [record("answer", "old", *item) for item in before.items()])
    else:
        store(page, url, {f"answer:old#{name}": value for name, value in before.items()})
        page.goto(f"{url}{first}/")
    assert stored(page) == now
    page.goto(f"{url}new/")
    expect(page.locator("#exercise-1 .answers")).to_have_attribute("data-verdict", "right")


def test_an_answer_with_no_version_follows_its_number_only_if_the_page_was_renamed(page, url):
    store(page, url, {f"answer:{old}#exercise-2": {"value": old} for old in ["old", "renamed"]})
    page.goto(f"{url}new/")
    expect(page.locator("#exercise-2 textarea")).to_have_value("renamed")
    assert stored(page)["answer:old#exercise-2"] == {"value": "old"}


def test_a_link_to_a_place_that_moved_leads_there(page, url):
    page.goto(f"{url}old/#bagging", wait_until="commit")
    page.wait_for_url(f"{url}new/#bagging")
    page.goto(f"{url}old/#cell-both")
    assert page.url == f"{url}old/#cell-both"


def test_the_setting_is_a_list_of_pages(book):
    book.write("docs/new.md", "---\nmoved_from: old\n---\n\n# New\n")
    assert "new.md:2: write a list" in book.build(ok=False)
