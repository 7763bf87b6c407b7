"""Everyone can read it: with a screen reader, a keyboard, poor eyesight or a slow line."""

import gzip
import json
from pathlib import Path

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


def test_axe_finds_nothing_serious_in_either_palette(page, site, site_url, addresses, subtests):
    index = json.loads((site / "search" / "search_index.json").read_bytes()) | {"docs": []}
    page.route("**/search_index.json", lambda route: route.fulfill(json=index))
    for address in addresses:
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


def test_a_first_load_is_under_a_megabyte(browser, site, site_url, addresses, subtests):
    """Count all that a page asks for, and the figures that scrolling to its end would add."""
    sizes = {}

    def size(url):
        name = url.removeprefix(site_url)
        path = site / name / "index.html" if (site / name).is_dir() else site / name
        if path not in sizes:
            sizes[path] = len(gzip.compress(path.read_bytes(), 6))
        return sizes[path]

    for address in addresses:
        with subtests.test(f"/{address}"), browser.new_context() as context:
            urls = set()
            context.on("request", lambda request, urls=urls: urls.add(request.url))
            page = context.new_page()
            page.goto(site_url + address, wait_until="networkidle")
            urls |= set(page.evaluate("[...document.images].map(image => image.src)"))
            assert any(url.endswith("search_index.json") for url in urls)
            assert sum(size(url) for url in urls if url.startswith("http")) < 1_000_000
