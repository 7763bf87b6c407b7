"""The coin chapter's questions, answered as a reader would."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.builder.test_questions import TYPED

CHAPTER = "foundations/bernoulli/"
ONE, NUMBER = "#question-a-guaranteed-coin", "#question-a-bag-of-mostly-fair-coins"
SEVERAL, WRITTEN = "#question-ten-times-the-data", "#question-a-stopped-clock"


@pytest.fixture
def chapter(page, site_url, addresses):
    if CHAPTER not in addresses:
        pytest.skip("CHAPTERS leaves the chapter out")
    page.goto(site_url + CHAPTER)
    return page


def verdict(box):
    return box.locator(".answers").get_attribute("data-verdict")


def reasons(box):
    return box.locator(".lead:visible").all_inner_texts()


def choose(box, *letters):
    for letter in letters:
        box.locator(".letter", has_text=letter).click()
    box.get_by_role("button", name="Check").click()


def test_each_kind_is_answered_and_remembered_in_both_languages(chapter, site_url):
    one, number, several, written = boxes = list(
        map(chapter.locator, (ONE, NUMBER, SEVERAL, WRITTEN))
    )
    assert not chapter.locator(".why:visible").count()
    one.get_by_role("radio").first.press("Space")
    chapter.keyboard.press("Enter")
    assert (verdict(one), reasons(one)) == ("wrong", ["A is wrong."])
    chapter.keyboard.press("ArrowDown")
    assert (verdict(one), reasons(one)) == ("", [])
    chapter.keyboard.press("Enter")
    assert (verdict(one), reasons(one)) == ("right", ["B is right."])

    # By Bayes' rule the answer is 0.2019.
    marks = {
        "0.69": "wrong",
        "0.213": "wrong",
        "1,250": "",
        "20": "",
        "a fifth": "",
        "1/5": "right",
    }
    for typed, mark in marks.items():
        number.get_by_role("textbox").fill(typed)
        chapter.keyboard.press("Enter")
        assert verdict(number) == mark, typed
        assert number.get_by_role("status").inner_text()
        assert bool(reasons(number)) == (mark == "right")

    for letters, mark in [("B", "wrong"), ("D", "right"), ("A", "wrong")]:
        choose(several, *letters)
        assert verdict(several) == mark
    written.get_by_role("textbox").fill("<b>Near</b> a half")
    written.get_by_role("button", name="Show the answer").click()
    written.get_by_role("button", name="I had that").click()

    chapter.goto(f"{site_url}zh/{CHAPTER}")
    assert list(map(verdict, boxes)) == ["right", "right", "wrong", "right"]
    assert [box.is_checked() for box in several.locator("input").all()] == [True, True, False, True]
    expect(written.get_by_role("textbox")).to_have_value("<b>Near</b> a half")


@pytest.mark.sweep
def test_no_verdict_outlives_a_change_of_the_question(chapter, site):
    one = chapter.locator(ONE)
    choose(one, "B")
    html = (site / CHAPTER / "index.html").read_text(encoding="utf-8")
    first, second = re.findall(r'<p class="choice.*?</p>', html, re.S)[:2]
    editions = {
        html.replace(second, "").replace(first, second + first): "Right.",
        html.replace(second, second.replace('data-key="', 'data-key="new')): "has changed",
        html.replace('data-version="', 'data-version="new'): "has changed",
    }
    for edition, status in editions.items():
        chapter.route(
            chapter.url, lambda r, _, e=edition: r.fulfill(body=e, content_type="text/html")
        )
        chapter.reload()
        assert status in one.get_by_role("status").inner_text()
        assert verdict(one) == ("right" if status == "Right." else "")


def test_the_page_reads_numbers_as_the_grader_does(page):
    script = Path(__file__).parents[2] / "builder/study/js/question_numbers.js"
    page.add_script_tag(content=script.read_text(encoding="utf-8").replace("export ", ""))
    found = page.evaluate("texts => texts.map(readings)", list(TYPED))
    assert dict(zip(TYPED, map(tuple, found), strict=True)) == TYPED


@pytest.mark.sweep
def test_the_browser_prints_the_answers_last(chapter):
    choose(chapter.locator(ONE), "A")
    chapter.emulate_media(media="print")
    chapter.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert not chapter.locator(".answers .why:visible").count()
    assert "B is right." in reasons(chapter.locator("article > :last-child"))


@pytest.mark.sweep
def test_a_slide_reveals_its_answer_on_a_step(chapter):
    chapter.goto(chapter.url + "slides.html")
    chapter.wait_for_selector(".reveal.ready")
    index = chapter.locator(NUMBER).evaluate(
        "box => [...document.querySelectorAll('section')].indexOf(box.closest('section'))"
    )
    chapter.evaluate("index => location.hash = `#/${index}`", index)
    expect(chapter.locator(f".present {NUMBER}")).to_be_visible()
    expect(chapter.locator(f"{NUMBER} .value")).to_be_hidden()
    chapter.keyboard.press("ArrowRight")
    expect(chapter.locator(f".present {NUMBER} .value")).to_be_visible()
    chapter.keyboard.press("ArrowRight")
    expect(chapter.locator("section.present")).to_contain_text("The answer is 0.20.")
