"""What the browser's own Print command makes of a chapter."""

import pytest
from pypdfium2 import PdfDocument

from tests.editions.test_pdf import bad_pages, squeeze

BROKEN = "article .katex-html.broken"


@pytest.mark.sweep
def test_a_phone_prints_a_chapter_as_the_pdf_does(page, site_url):
    page.set_viewport_size({"width": 375, "height": 800})
    page.goto(site_url + "foundations/bernoulli/")
    page.locator("article").evaluate(
        """(article, tex) => {
            article.insertAdjacentHTML("beforeend", `<div class=arithmatex>${tex}</div>`);
            typeset(article.lastElementChild);
        }""",
        rf"\[{' + '.join(['1234'] * 9)}\]",
    )
    page.wait_for_selector(BROKEN)
    headings = set(map(squeeze, page.locator("article :is(h2, h3)").all_text_contents()))
    with PdfDocument(page.pdf(format="A4")) as pdf:
        faults = list(bad_pages(pdf, {heading.rstrip("¶") for heading in headings}))
        text = "\n".join(sheet.get_textpage().get_text_bounded() for sheet in pdf)
    assert not [fault for fault in faults if "stranded" in fault[1]]
    assert "Plotting code" not in text
    assert [line.count("1234") for line in text.splitlines() if "1234" in line] == [9]
    page.wait_for_selector(BROKEN)  # the page is as it was
