"""What a reader does: follow links, copy code, search, and change the palette."""

import re
from doctest import DocTestParser
from pathlib import Path

import pytest
from playwright.sync_api import expect

from builder.chapter.needs import prelude
from builder.chapter.parse import parse
from builder.chapter.solutions import without_hidden

DOCS = Path(__file__).parents[2] / "docs"
CELL = 'id="cell-'


@pytest.mark.sweep
def test_formulas_are_typeset_after_following_a_link(page, site_url, page_with):
    address = page_with("equation-anchor")
    page.goto(site_url)
    link = f"a[href$='{address}']"
    page.locator(f".md-nav--primary > ul > li:has({link}) > label").click()  # opens its part
    page.locator(f".md-nav--primary {link}").first.click()
    page.wait_for_url(site_url + address)
    expect(page.locator(".katex-html").first).to_be_visible()
    expect(page.locator(".arithmatex:not(:has(.katex-html))")).to_have_count(0)


def test_a_reference_leads_to_its_equation(page, site_url, page_with):
    page.goto(site_url + page_with('href="#eq-'))
    link = page.locator("article a[href^='#eq-']:visible").last
    number = link.inner_text()
    link.click()
    tag = page.locator("p:has(> :target) + .arithmatex .katex-tag")
    expect(tag).to_have_text(number)
    expect(tag).to_be_in_viewport()


def test_copy_buttons_copy_each_cell_after_its_needs(page, site_url, page_with):
    address = page_with(CELL)
    source = DOCS / f"{address.removeprefix('zh/').rstrip('/') or 'index'}.md"
    cells = without_hidden(parse(source.name, source.read_text(encoding="utf-8"))).cells
    page.goto(site_url + address)
    page.evaluate("document.querySelectorAll('details').forEach(box => box.open = true)")
    copied = []
    for button in page.locator(".highlight > .live-bar > button[title]").all():
        button.press("Enter")
        copied.append(page.evaluate("navigator.clipboard.readText()"))
    assert copied == [
        f"{prelude(cells[:i], cell.code)}{cell.code}\n" for i, cell in enumerate(cells)
    ]


def test_an_example_is_copied_without_its_prompts_and_output(page, site_url):
    page.goto(f"{site_url}reference/api/theory/")
    example = page.locator(".highlight:has(.gp)").first
    example.locator("[data-clipboard-target]").press("Enter")
    statements = DocTestParser().get_examples(example.locator("code").text_content())
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.strip() == "".join(statement.source for statement in statements).strip()


def test_a_slider_keeps_its_frame_when_the_network_drops(page, site_url, page_with, incidents):
    page.goto(site_url + page_with('class="slider"'))
    figure = page.locator("figure:has(.slider)").first
    image, slider = figure.locator("img"), figure.locator(".slider input")
    image.evaluate("image => { image.loading = 'eager'; return image.decode() }")
    source, position = image.get_attribute("src"), slider.input_value()
    key, label = "End" if position == "0" else "Home", figure.locator(".slider > span").inner_text()
    page.context.set_offline(True)
    slider.press(key)
    expect(figure.locator(".slider > span")).not_to_have_text(label)
    assert (image.get_attribute("src"), slider.input_value()) == (source, position)
    page.context.set_offline(False)
    slider.press(key)
    expect(image).not_to_have_attribute("src", source)
    page.close()
    incidents.clear()


def test_chapters_are_numbered_and_everything_has_a_permalink(page, site_url):
    page.goto(site_url + "zh/foundations/bernoulli/")
    expect(page.locator("h1 .number")).to_have_text("I-4")
    citable = "article :is(figure, .admonition:is(.theorem, .algorithm, .exercise))"
    links = page.locator(citable).evaluate_all(
        "all => all.map(e => [e.id, e.querySelector(`.headerlink[href$='#${e.id}']`)?.title])"
    )
    assert len(links) > 5
    assert {title for _, title in links} == {"此处的链接"}


@pytest.mark.sweep
def test_the_palette_toggles_and_is_remembered(page, site_url, page_with):
    def is_dark():
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return max(map(int, re.findall(r"\d+", colour)[:3])) < 128

    def toggle(scheme):
        page.locator("[data-md-component=palette] label:visible").click()
        expect(page.locator("body")).to_have_attribute("data-md-color-scheme", scheme)

    page.goto(site_url)
    assert not is_dark()
    toggle("slate")
    page.goto(site_url + page_with('class="plot"'))
    figure = page.locator("img.plot").first
    assert is_dark()
    expect(figure).to_have_css("filter", re.compile("invert"))
    toggle("default")
    assert not is_dark()
    expect(figure).to_have_css("filter", "none")


def test_on_a_phone_the_menu_opens_at_the_present_chapter(page, site_url):
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(site_url + "methods/neural-networks/")
    page.click(".md-header [for=__drawer]")
    expect(page.locator(".md-nav--primary .md-nav__link--active").first).to_be_in_viewport()
