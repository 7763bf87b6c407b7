"""Terms and equation references show what they stand for."""

import pytest
from playwright.sync_api import expect

CHAPTER = "generalization/overfitting/"


def test_a_term_shows_its_definition_on_hover_and_focus(page, site_url):
    page.goto(site_url)
    term, popup = page.locator("a.term:visible").first, page.get_by_role("tooltip")
    assert not term.evaluate("link => link.pathname == location.pathname")
    for reach in (term.hover, lambda: (page.keyboard.press("Tab"), term.focus())):
        reach()
        expect(popup).to_contain_text(term.get_attribute("data-definition"))
        page.keyboard.press("Escape")
        expect(popup).to_be_hidden()


@pytest.mark.sweep
def test_on_a_phone_a_tap_shows_and_the_link_in_it_leads_there(browser, site_url):
    with browser.new_context(viewport={"width": 375, "height": 700}, has_touch=True) as context:
        page = context.new_page()
        page.goto(f"{site_url}zh/")
        term, popup = page.locator("a.term:visible").first, page.get_by_role("tooltip")
        address = term.evaluate("link => link.href")
        term.tap()
        expect(popup).to_be_in_viewport(ratio=1)
        popup.get_by_text("前往").tap()
        page.wait_for_url(address)
        expect(page.locator(":target")).to_have_count(1)


def test_a_reference_shows_its_equation_from_this_page_or_another(page, site_url):
    page.goto(site_url + CHAPTER)
    link = page.locator("article a[href^='#eq-']:visible").last
    anchor = link.get_attribute("href")
    tex = page.locator(f"p:has(> {anchor}) + .arithmatex annotation").text_content()
    link.hover()
    expect(page.locator("#popup annotation")).to_have_text(tex)

    def with_link(route):
        link = f'<a id="far" href="{CHAPTER}{anchor}">(1)</a></article>'
        route.fulfill(
            body=route.fetch().text().replace("</article>", link), content_type="text/html"
        )

    page.route(site_url, with_link)
    page.goto(site_url)
    page.locator("#far").hover()
    expect(page.locator("#popup annotation")).to_have_text(tex)


@pytest.mark.sweep  # the sample lacks this chapter
def test_an_equation_that_breaks_does_not_cover_its_link(page, site_url):
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(site_url + "methods/crf/")
    page.wait_for_selector(".line + .line")
    anchors = page.eval_on_selector_all(
        "p:has(+ .arithmatex .line + .line) > .equation-anchor", "all => all.map(a => a.id)"
    )
    link = page.locator(", ".join(f"article a[href='#{name}']:visible" for name in anchors)).first
    link.evaluate("link => link.scrollIntoView({block: 'end'})")
    link.hover()
    page.wait_for_selector("#popup .line + .line")
    popup = page.locator("#popup").bounding_box()
    assert popup["y"] + popup["height"] <= link.bounding_box()["y"]
