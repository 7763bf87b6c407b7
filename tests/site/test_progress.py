"""The book remembers the reader's place and work, and moves them between browsers."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from builder.editions.offline import write_offline

SAMPLE = Path(__file__).parents[1] / "compatibility" / "progress" / "version-1.json"
CHAPTER, PROGRESS = "foundations/bernoulli", "reference/progress/"
STUB = "my-means"
PHONE = {"width": 375, "height": 667}
STORED = "({...localStorage})"
FILL = """for (let size = 1 << 22, n = 0; size > 8; )
    try { localStorage.setItem(n++, "x".repeat(size)) } catch { size >>= 1 }"""
FORBID = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("denied", "SecurityError") } })"""


def record(kind, name, page=CHAPTER, **value):
    return {"kind": kind, "page": page, "name": name, "value": value}


def file_of(*records, version=1):
    return json.dumps({"format": "slm-book-progress", "version": version, "records": records})


def take(page, content):
    """Import a file, and return what the page says."""
    with TemporaryDirectory() as folder:
        file = Path(folder, "progress.json")
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        page.locator("#progress-file input").set_input_files(file)
        return page.locator("#progress-file [role=status]:not(:empty)").inner_text()


def give(page):
    with page.expect_download() as download:
        page.locator("#progress-file button").first.click()
    return download.value.path().read_text(encoding="utf-8")


def contents(text):
    """The records of a file. Those set aside may have any name."""
    records = json.loads(text)["records"]
    named = [each | {"name": ""} if each["kind"] == "other" else each for each in records]
    return sorted(json.dumps(each, sort_keys=True) for each in named)


def check(page, cell, passed):
    send = "detail => document.dispatchEvent(new CustomEvent('book:checked', {detail}))"
    page.evaluate(send, {"cell": cell, "passed": passed})


def top(page, selector):
    return page.locator(selector).bounding_box()["y"]


@pytest.mark.sweep
def test_the_reader_continues_in_the_other_language_on_a_phone(page, site_url):
    page.goto(f"{site_url}{CHAPTER}/")
    assert not page.locator(".study-continue").count()
    page.evaluate("scrollBy(0, document.getElementById('summary').getBoundingClientRect().y - 46)")
    page.wait_for_function("localStorage['slm-book:last:1:/book/#']")
    phone = page.context.new_page()
    page.close()
    phone.set_viewport_size(PHONE)

    phone.goto(f"{site_url}zh/{CHAPTER}/#exercises")  # a link's own anchor wins, and moves nothing
    assert 0 < top(phone, "#exercises") < 150 and not phone.locator(".study-continue").count()

    phone.goto(f"{site_url}zh/")
    height = phone.evaluate("document.body.scrollHeight")
    phone.get_by_role("link", name="继续阅读").click()
    phone.wait_for_url(f"{site_url}zh/{CHAPTER}/")
    assert 30 < top(phone, "#summary") < 70

    phone.goto(f"{site_url}zh/")
    phone.get_by_role("button", name="关闭").click()
    assert phone.evaluate("document.body.scrollHeight") == height

    phone.goto(f"{site_url}{CHAPTER}/")
    assert phone.evaluate("scrollY") == 0
    phone.get_by_role("button", name="Continue reading: Summary").click()
    assert 30 < top(phone, "#summary") < 70


@pytest.mark.sweep
def test_contents_are_one_tap_away_and_a_jump_reads_only_its_section(page, site_url):
    page.set_viewport_size(PHONE)
    page.goto(f"{site_url}{CHAPTER}/#exercises")
    page.locator(".contents-button").click()
    expect(page.locator(".study-contents [aria-current]")).to_have_text("Exercises")
    page.locator(".study-contents").get_by_role("link", name="Summary").click()
    expect(page.locator(".study-contents")).to_have_count(0)
    assert 0 < top(page, "#summary") < 150
    page.wait_for_function("localStorage['slm-book:last:1:/book/#']")
    page.locator("#exercises").evaluate(
        "heading => scrollBy(0, heading.getBoundingClientRect().y - 500)"
    )
    sign = page.locator(".md-nav--primary a .study-read")
    expect(sign).to_have_count(1)
    assert sign.get_attribute("title").startswith("1 of ")


@pytest.mark.sweep
def test_a_failure_is_listed_until_it_is_passed_in_another_tab(page, site_url):
    page.goto(f"{site_url}{CHAPTER}/")
    check(page, STUB, False)
    listing = page.context.new_page()
    listing.goto(f"{site_url}zh/{PROGRESS}")
    link = listing.locator("#progress-retry a")
    box = page.locator(f".exercise:has(#cell-{STUB})").get_attribute("id")
    assert link.get_attribute("href") == f"{site_url}zh/{CHAPTER}/#{box}"
    assert link.inner_text().startswith("习题")
    check(page, STUB, True)
    check(page, STUB, False)
    expect(link).to_have_count(0)
    page.reload()
    expect(page.locator(f".study-pass + #cell-{STUB}")).to_have_count(1)
    assert page.locator(".md-nav--primary a .study-passed").inner_text().startswith("1/")


@pytest.mark.sweep
def test_a_pass_counts_until_the_tests_change_and_no_other_edition_undoes_it(page, site_url):
    def import_a_pass_of_other_tests():
        page.goto(site_url + PROGRESS)
        take(page, file_of(record("check", STUB, passed=True, version="other", time=9e12)))
        page.goto(f"{site_url}{CHAPTER}/")

    import_a_pass_of_other_tests()
    assert not page.locator(".study-pass").count()
    check(page, STUB, True)
    import_a_pass_of_other_tests()
    assert page.locator(".study-pass").count() == 1


@pytest.mark.sweep
def test_an_answer_counts_until_the_book_changes_it(page, site_url):
    page.goto(f"{site_url}{CHAPTER}/")
    part = page.locator(".answers[data-kind=choice]").first
    part.locator(".choice:not(.right) input").first.check()
    part.get_by_role("button", name="Check").click()
    name = part.get_attribute("data-question")
    page.goto(site_url + PROGRESS)
    assert page.locator("#progress-retry a").get_attribute("href").endswith(f"#{name}")
    take(page, file_of(record("answer", name, value="a", passed=True, version="old", time=9e12)))
    expect(page.locator("#progress-retry a")).to_have_count(0)
    assert not page.locator("#progress-chapters .study-passed", has_text="1/").count()


def test_the_stored_sample_opens_and_travels_to_the_offline_copy(page, site, site_url, tmp_path):
    page.goto(site_url + PROGRESS)
    windows = b"\xef\xbb\xbf" + SAMPLE.read_bytes().replace(b"\n", b"\r\n")
    assert take(page, windows).startswith("Imported.")
    expect(page.locator("#progress-versions")).to_contain_text("<img src=x onerror=alert(1)>")
    exported = give(page)
    assert contents(exported) == contents(SAMPLE.read_text(encoding="utf-8"))

    ZipFile(write_offline(site, tmp_path / "book.zip")).extractall(tmp_path)
    with page.context.browser.new_context() as elsewhere:
        offline = elsewhere.new_page()
        offline.goto((tmp_path / "book/zh" / PROGRESS / "index.html").as_uri())
        take(offline, exported)
        assert give(offline) == exported
        offline.goto((tmp_path / "book/index.html").as_uri())
        expect(offline.locator("#cell-fit")).to_contain_text("from the phone")
        offline.get_by_role("link", name="Continue reading").click()
        offline.wait_for_url(f"**/{CHAPTER}/index.html")
        assert 30 < top(offline, "#summary") < 70


def test_an_import_loses_neither_side(page, site_url):
    page.goto(site_url + PROGRESS)
    released = '{"code": "laptop = 1", "original": "0123456789abcdef"}'
    page.evaluate("edit => localStorage['slm-book:edit:1:/book/index#fit'] = edit", released)
    here = [
        record("answer", "why", value="Mine, newer", written=True, time=9),
        record("answer", "blank", value="Not to be blanked", time=1),
        record("answer", "choice", value="a", passed=True, time=1),
        record("check", "mean", passed=False, time=9),
    ]
    there = [
        record("edit", "fit", "index", code="phone = 1", time=5),
        record("answer", "why", value="Theirs, older", written=True, passed=True, time=5),
        record("answer", "blank", value="", time=5),
        record("answer", "choice", value="b", checked="b", passed=False, time=5),
        record("check", "mean", passed=True, time=5),
    ]
    take(page, file_of(*here))
    assert take(page, file_of(*there)) == "Imported. Other versions kept: 2."
    aside = [
        {"kind": "edit", "name": "fit", "value": json.loads(released)},
        {"kind": "answer", "name": "why", "value": there[1]["value"]},
    ]
    others = [
        record("other", "", p) | {"value": v}
        for p, v in zip(["index", CHAPTER], aside, strict=True)
    ]
    assert contents(give(page)) == contents(file_of(*here[:3], there[0], there[4], *others))

    card = page.locator(".study-versions", has_text="laptop = 1")
    card.get_by_role("button", name="Use this one instead").click()
    expect(card.locator(".study-work")).to_have_text(["laptop = 1", "phone = 1"])
    before = page.evaluate(STORED)
    for again in (file_of(*there), give(page)):
        assert "already has everything" in take(page, again)
        assert page.evaluate(STORED) == before
    page.goto(site_url)
    expect(page.locator("#cell-fit")).to_contain_text("laptop = 1")


def test_a_page_back_from_the_cache_shows_what_changed_meanwhile(page, site_url):
    page.goto(site_url)
    page.evaluate("""() => {
        dispatchEvent(new PageTransitionEvent("pagehide", {persisted: true}));
        localStorage["slm-book:edit:1:/book/index#fit"] = '{"code": "imported = 1"}';
        dispatchEvent(new PageTransitionEvent("pageshow", {persisted: true}));
    }""")
    expect(page.locator("#cell-fit")).to_contain_text("imported = 1")


def test_a_bad_file_is_named_and_changes_nothing(page, site_url):
    page.goto(site_url + PROGRESS)
    take(page, file_of(record("edit", "a", code="mine", time=1)))
    good = record("edit", "a", code="汉字", time=2)
    gbk = file_of(good).encode().decode("unicode_escape").encode("gbk")
    cases = [
        ("cut short", file_of(good)[:-9]),
        ("cut short", ""),
        ("another encoding", gbk),
        ("not a progress file of this book", "null"),
        ("a notebook", '{"nbformat": 4}'),
        ("version 2", file_of(good, version=2)),
        ("Record 2", file_of(good, record("edit", "b", code=7))),
        ("Record 2", file_of(good, record("other", "b"))),
        ("too large", file_of(*[good] * 20_001)),
        ("too large", b" " * 20_000_001),
        ("no room", file_of(good, record("edit", "b", code="x" * 6_000_000))),
    ]
    before = page.evaluate(STORED)
    for cause, content in cases:
        said = take(page, content)
        assert cause in said and said.endswith("Nothing was changed.")
        assert page.evaluate(STORED) == before


@pytest.mark.parametrize("cause", ["is full", "store nothing"])
@pytest.mark.sweep
def test_the_reader_is_told_when_nothing_can_be_stored(page, site_url, cause):
    page.add_init_script(FILL if cause == "is full" else FORBID)
    page.goto(f"{site_url}{CHAPTER}/")
    check(page, STUB, True)
    expect(page.locator(".study-notice[role=alert]")).to_contain_text(cause)
    expect(page.locator(".study-pass")).to_have_count(1)
