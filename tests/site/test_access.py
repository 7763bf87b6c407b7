"""Everyone can read it: with a screen reader, a keyboard or poor eyesight."""

from pathlib import Path

import pytest

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
# Unfold the page, and spare axe thousands of spans that repeat. KaTeX's visible half is hidden from
# assistive tools and has the text's colour; in code, one token of each kind keeps its colour.
PREPARE = """() => {
    document.querySelectorAll("details").forEach(box => box.open = true);
    document.querySelectorAll(".katex-html").forEach(formula => formula.replaceChildren("x"));
    const kinds = new Set();
    for (const token of document.querySelectorAll("code span[class]")) {
        if (kinds.has(token.className)) token.replaceWith(token.textContent);
        kinds.add(token.className);
    }
    document.body.normalize();
}"""
AUDIT = """async rules => {
    const options = {resultTypes: ["violations"], ...(rules && {runOnly: rules})};
    const {violations} = await axe.run({exclude: [".katex-html"]}, options);
    return violations.filter(v => ["serious", "critical"].includes(v.impact)).flatMap(
        v => v.nodes.slice(0, 3).map(n => `${v.id}: ${n.html.slice(0, 120)} ${n.failureSummary}`));
}"""
# The palettes differ in colours alone.
COLOUR_RULES = ["color-contrast", "link-in-text-block"]


def test_axe_finds_nothing_serious_in_either_palette(page, site_url, addresses, subtests):
    # One builder writes every page, and a page takes seconds, so up to 16 stand for the rest.
    for address in addresses[:: max(5, -(-len(addresses) // 16))]:
        with subtests.test(f"/{address}"):
            page.goto(site_url + address)
            page.evaluate(PREPARE)
            page.add_script_tag(path=AXE)
            found = page.evaluate(AUDIT, None)
            page.evaluate("document.body.dataset.mdColorScheme = 'slate'")
            page.wait_for_function("!document.getAnimations().length")
            found += page.evaluate(AUDIT, COLOUR_RULES)
            assert not found, "\n".join(found)
            assert page.locator(".arithmatex:not(:has(math))").count() == 0


@pytest.mark.sweep
def test_axe_finds_nothing_serious_in_search_or_a_definition(page, site_url):
    page.goto(site_url)
    page.add_script_tag(path=AXE)
    page.locator("a.term:visible").first.focus()
    page.locator("#popup").wait_for()
    assert not page.evaluate(AUDIT.replace("{exclude", '{include: ["#popup"], exclude'), None)
    page.locator(".search-button").click()
    page.locator("#__lookup input").fill("training error")
    page.locator("#__lookup li").first.wait_for()
    assert not page.evaluate(AUDIT.replace("{exclude", '{include: ["#__lookup"], exclude'), None)
