"""Search and the language switch. These need the whole book."""

import pytest
from playwright.sync_api import expect

SEARCHES = {
    "": {
        "Theorem 1.1": "generalization/finite-class-bound/",
        "Exercise 1.1": "foundations/bernoulli/",
        "Exercise 1.2": "foundations/log-loss-and-mle/",
        "focal loss": "practice/class-imbalance/",
        "overfitting": "generalization/overfitting/",
        "Viterbi": "methods/hmm/",
    },
    "zh/": {
        "过拟合": "generalization/overfitting/",
        "泛化误差上界": "generalization/finite-class-bound/",
        "定理 1.1": "generalization/finite-class-bound/",
        "贝叶斯估计": "foundations/bernoulli/",
        "查准率": "practice/classification-metrics/",
        "阈值移动": "practice/class-imbalance/",
    },
}


@pytest.mark.parametrize("edition", SEARCHES, ids=["English", "Chinese"])
def test_search_puts_the_right_chapter_near_the_top(page, site_url, edition, subtests):
    home = site_url + edition
    page.goto(f"{home}reference/notation/")
    box, results = page.locator(".md-search__input"), page.locator(".md-search-result__item > a")
    for query, chapter in SEARCHES[edition].items():
        with subtests.test(query):
            box.fill("")
            box.press("End")
            expect(results).to_have_count(0)
            box.fill(query)
            box.press("End")
            expect(results.first).to_be_visible(timeout=60_000)
            found = results.evaluate_all("links => links.map(link => link.href.split(/[?#]/)[0])")
            assert home + chapter in found[:3]
            assert all(("/zh/" in address) == bool(edition) for address in found)


@pytest.mark.parametrize("address", ["", "foundations/bernoulli/", "methods/"])
def test_the_language_switch_stays_on_the_page(page, site_url, address):
    page.goto(site_url + address)
    for target, language in [(f"zh/{address}", "zh"), (address, "en")]:
        page.locator("header a.language").click()
        page.wait_for_url(site_url + target)
        expect(page.locator("html")).to_have_attribute("lang", language)
