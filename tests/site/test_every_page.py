"""Each page is opened once, and read at the width of a desktop and then of a phone."""

import gzip
import json
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.first_load import first_load
from tests.public_api import page_addresses

FAULTS = Path(__file__).with_name("faults.js").read_text(encoding="utf-8")
BOTH = ["sidewaysScrolling", "equationNumbers", "clippedFormulas", "brokenTitle"]
CHECKS = {
    1280: ["formulas", "images", "copyButtons", "wideCells", "offCentre", *BOTH],
    375: ["wideFormulas", "scrollCues", "coveredCode", *BOTH],
}
# As a page loads, the theme restyles it many times over, which costs little if it is not shown yet.
VEIL = """const veil = new CSSStyleSheet();
veil.replaceSync("article { display: none }");
document.adoptedStyleSheets = [veil];"""


@pytest.fixture
def page(page):
    page.add_init_script(VEIL)
    return page


def visit(page, url):
    page.goto(url)
    page.set_viewport_size({"width": 1280, "height": 800})
    page.evaluate("document.adoptedStyleSheets = []; document.body.offsetWidth")


def unfold(page):
    page.evaluate_handle(FAULTS).evaluate("faults => { window.faults = faults }")
    page.evaluate("faults.unfold()")


def layout_faults(page):
    found, may_overflow_paper = [], page.evaluate("faults.tooWide().length")
    for width, checks in CHECKS.items():
        page.set_viewport_size({"width": width, "height": 800})
        for check in checks:
            found += page.evaluate(f"faults.{check}()")
    # Paper holds more than a desktop's column, as its type is smaller.
    if may_overflow_paper and not page.locator("meta[name=not-printed]").count():
        page.set_viewport_size({"width": 642, "height": 800})  # 170 mm
        page.emulate_media(media="print")
        found += page.evaluate("faults.tooWide()")
        page.emulate_media(media="screen")
    return found


def test_a_slider_steps_through_its_frames(page, site_url, page_with):
    visit(page, site_url + page_with("data-frames"))
    unfold(page)
    figures = page.locator("figure:has(.slider)").all()
    assert figures
    for figure in figures:
        slider = figure.locator("input")
        frames = json.loads(slider.get_attribute("data-frames"))
        for key, frame in [("End", frames[-1]), ("Home", frames[0]), ("ArrowRight", frames[1])]:
            slider.press(key)
            expect(figure.locator(".slider > span")).to_have_text(frame[0])
            expect(figure.locator("img").first).to_have_attribute("src", frame[1])


def test_every_source_page_is_built_at_its_address(site):
    assert not [a for a in page_addresses() if not (site / a / "index.html").exists()]


def test_every_page(page, site, site_url, addresses, incidents, subtests, monkeypatch):
    monkeypatch.setattr(gzip, "compress", cache(gzip.compress))  # the pages share their scripts
    for address in addresses:
        with subtests.test(f"/{address}"):
            visit(page, site_url + address)
            # A Chinese chapter is heavier than its twin, whose formulas and figures it has.
            is_weighed = address.startswith("zh/") and "reference/" not in address
            weight = first_load(page, site, site_url, address) if is_weighed else 0
            unfold(page)
            found = layout_faults(page) + incidents
            incidents.clear()
            assert not found, "\n".join(found)
            if weight > 400_000:  # a tab that has seen other pages also asks for their fonts
                with page.context.browser.new_context() as fresh:
                    (tab := fresh.new_page()).goto(site_url + address)
                    assert first_load(tab, site, site_url, address) <= 400_000


DAMAGE = {
    "not typeset": "<span class=arithmatex>x</span>",
    "does not load": "<img src='data:image/svg+xml,broken'>",
    "status 404": "<img src=missing.svg>",
    "outside the site": "<img src=/absolute.svg>",
    "script error": "<img src=missing.svg onerror=undefinedName()>",
    "1 copy buttons": "<div class='highlight output'><a data-clipboard-target></a></div>",
    "0 copy buttons": "<div class='highlight cell'></div>",
    "wider than": f"<div class='highlight raises'><pre><code>{'x' * 200}</code></pre></div>",
    "sideways at 375": "<p style='width: 500px'>x</p>",
    "no cue": "<div class=arithmatex><p style='width: 500px'>x</p></div>"
    "<style>.more-right { mask-image: none !important }</style>",
    "formula wider": "",  # the one above
    "too wide for paper": "<div style=overflow:auto><table class=x width=900></table></div>",
    "inside a word": f"<h1>{'long' * 12}</h1>",
    "no room for": "<style>div.arithmatex { padding-block: 0 !important }</style>",
    "off centre": "<style>.katex-base:last-child { flex-grow: 3 !important }</style>",
    "covers its": "<style>.katex-tag { position: absolute !important; left: 0 }</style>",
}


@pytest.mark.sweep
def test_the_checks_notice_a_damaged_page(page, site_url, page_with, incidents):
    visit(page, site_url + page_with("equation-anchor"))
    unfold(page)
    page.locator("article").evaluate(
        "(article, html) => article.insertAdjacentHTML('beforeend', html)", "".join(DAMAGE.values())
    )
    found = "\n".join(layout_faults(page) + incidents)
    page.close()
    incidents.clear()
    assert [complaint for complaint in DAMAGE if complaint not in found] == []
