"""The decks of the book: all of them with --sweeps, and otherwise the sample's."""

import json
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.site.lectures import faults, slides

# What reaches beyond its slide, judged from where the text and images are painted.
FAULTS = """() => [...document.querySelectorAll("section")].flatMap((slide, index) => {
  const edge = slide.getBoundingClientRect();
  const boxes = [...slide.querySelectorAll("img, table, .katex-html > *, :is(p, li, h1, h2, pre)")]
    .flatMap((element) => {
      const range = new Range();
      range.selectNodeContents(element);
      const whole = element.getBoundingClientRect();
      return element.matches("h2") ? [range.getBoundingClientRect()] : whole.height ? [whole] : [];
    });
  const outside = boxes.some((box) => box.left < edge.left || box.right > edge.right - 40
    || box.top < edge.top || box.bottom > edge.bottom - 30);
  const size = parseFloat(getComputedStyle(slide.querySelector(".body") ?? slide).fontSize);
  const raw = slide.querySelector(".arithmatex:not(:has(.katex))");
  const broken = [...slide.querySelectorAll("img")].some((image) => !image.naturalWidth);
  return Object.entries({ outside, small: size < 24, raw, broken })
    .filter(([, holds]) => holds).map(([fault]) => `slide ${index + 1}: ${fault}`);
})"""
ALL_AT_ONCE = ".slides > section { display: block !important } .katex-mathml { display: none }"


@pytest.fixture
def decks(site):
    found = sorted(deck.relative_to(site).as_posix() for deck in site.rglob("slides.html"))
    assert found
    return found


def open_deck(page, address):
    page.goto(address)
    page.wait_for_selector(".reveal.ready")


@pytest.fixture
def deck_with_slider(site, decks):
    return next(deck for deck in decks if b"data-frames" in (site / deck).read_bytes())


def test_each_deck_is_a_lecture(site, decks, subtests):
    for deck in decks:
        with subtests.test(deck):
            lecture = slides(site / deck)
            assert not [*faults(lecture)]
            assert len(lecture) <= 60
            for wanted in (".plan", ".question .answers", "[data-notes*='<p>']"):
                assert any(s.matches(wanted) or s.select(wanted) for s in lecture), wanted


def test_no_slide_overflows(page, site_url, decks, subtests):
    """Each chapter in one language, by turns, since laying out a deck is slow."""
    english = [deck for deck in decks if not deck.startswith("zh/")]
    for deck in ("zh/" * (index % 2) + deck for index, deck in enumerate(english)):
        with subtests.test(deck):
            page.emulate_media(media="screen")
            open_deck(page, site_url + deck)
            # Every slide at once, as the screen shows it.
            page.add_style_tag(content=ALL_AT_ONCE)
            page.set_viewport_size({"width": 1280, "height": 720})
            page.wait_for_function("document.querySelector('section').getClientRects()[0].y == 0")
            assert not page.evaluate(FAULTS)


@pytest.mark.sweep
def test_a_chapter_leads_to_its_deck_and_loads_none_of_it(page, site_url, decks):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    chapter = site_url + decks[0].removesuffix("slides.html")
    page.goto(chapter)
    assert not [address for address in requests if "slides" in address]
    page.click("a.slides")
    page.wait_for_selector(".reveal.ready")
    page.keyboard.press("ArrowRight")
    expect(page.locator("section.present")).to_contain_class("text")
    page.keyboard.press("Home")
    page.click("section.present a")
    expect(page).to_have_url(chapter)


def test_a_slider_works_from_a_file_and_gives_back_the_keys(browser, site, deck_with_slider):
    with browser.new_context(offline=True) as context:
        open_deck(page := context.new_page(), (site / deck_with_slider).as_uri())
        slider = page.locator("section.present [data-frames]")
        page.evaluate("location.hash = `#/${document.querySelector('.sliding').id}`")
        image = page.locator("section.present img")
        frames = json.loads(slider.get_attribute("data-frames"))
        for x, (_, source) in [(3, frames[0]), (slider.bounding_box()["width"] - 3, frames[-1])]:
            slider.click(position={"x": x, "y": 8})
            expect(image).to_have_attribute("src", source)
            page.wait_for_function("image => image.naturalWidth", arg=image.element_handle())
        expect(slider).not_to_be_focused()


def test_a_deck_prints_one_slide_a_page(page, site_url, decks):
    open_deck(page, site_url + decks[0] + "#/3")
    sheets = PdfReader(BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert len(sheets) == page.locator("section").count()
    assert {(sheet.mediabox.width, sheet.mediabox.height) for sheet in sheets} == {(960, 540)}
    assert "Summary" in sheets[-1].extract_text()
