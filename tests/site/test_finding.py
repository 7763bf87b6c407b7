"""Search and the language switch."""

import json
import re
from pathlib import Path
from urllib.parse import unquote

import pytest
import yaml
from playwright.sync_api import expect

from tests.conftest import in_sweeps

# What people type, and the chapter or the place that has to come first.
ON_THE_SAMPLE = {
    "": {
        "MLE": "bernoulli/#term-",
        "hat matrix": "overfitting/#term-hat-matrix",
        "overfiting": "overfitting/",
        "Beta psoterior": "bernoulli/",
        "Exercise 1.1": "#li-hang-exercise-1-1",
        "chapter one, ex 1": "#li-hang-exercise-1-1",
        "what is a conjugaet prior?": "bernoulli/#term-conjugate-prior",
        "hatmatrix": "overfitting/#term-hat-matrix",
        "过拟合": "overfitting/#term-",
    },
    "zh/": {
        "习题1.1": "#li-hang-exercise-1-1",
        "例１.１": "#li-hang-example-1-1",
        "最大似然": "bernoulli/#term-",
        "beta分布": "bernoulli/#term-",
        "習題1。1": "#li-hang-exercise-1-1",
        "第一章习题一": "#li-hang-exercise-1-1",
        "什麼是過擬合？": "overfitting/#term-overfitting",
        "帽子巨阵": "overfitting/#term-hat-matrix",
        "maozijuzhen": "overfitting/#term-hat-matrix",
    },
}
ON_THE_BOOK = {
    "": {
        "KL": "#term-kl-divergence",
        "Gauss-Markov": "least-squares/#t",
        "iid": "learning-problem/#term-",
        "hoefding": "hoeffding/",
        "regularisation": "#term-regularization",
        "sample size": "finite-class-bound/",
        "Theorem 1.1": "finite-class-bound/",
        "Exercise 7.2": "#li-hang-exercise-7-2",
        "1.4.2": "overfitting/",
        "focal loss": "class-imbalance/",
        "Viterbi": "hmm/",
        "cross_validate": "api/evaluation/",
        "Algorithm 10.5": "hmm/#algorithm-viterbi",
        "6.2.1": "maximum-entropy/",
        "Zhou 6.2.1": "svm/#the-dual-problem",
        "Bayesian networks": "zhou/#chapter-7",
        "C4.5": "decision-tree/",
        "beta in hmm": "hmm/",
        "n_jobs": "your-own-data/",
    },
    "zh/": {
        "定理1.1": "finite-class-bound/",
        "例2.1": "#li-hang-example-2-1",
        "习题7.2": "#li-hang-exercise-7-2",
        "例8.2": "#li-hang-example-8-2",
        "k近邻": "knn/",
        "kd树": "kd-tree/",
        "F1值": "classification-metrics/",
        "EM算法": "em/",
        "ROC曲线": "classification-metrics/",
        "逻辑回归": "logistic-regression/",
        "类别不平衡": "class-imbalance/",
        "样本不均衡": "class-imbalance/",
        "泛化误差上界": "finite-class-bound/",
        "查准率": "classification-metrics/",
        "感知机的η": "perceptron/#from-a-loss-to-the-update",
    },
}
both_editions = pytest.mark.parametrize("edition", ["", "zh/"], ids=["English", "Chinese"])
SEARCH = """async queries => {
    const input = document.querySelector("#__lookup input");
    const list = document.querySelector("#__lookup ol");
    const found = [];
    for (const query of queries) {
        input.value = query;
        await input.oninput({});
        const links = [...list.querySelectorAll("a")];
        found.push(links.map(a => [a.href, a.querySelector("p").textContent]));
    }
    return found;
}"""


def search(page, queries):
    """Return the address and the snippet of each result of each query."""
    page.locator(".search-button").click()
    return page.evaluate(SEARCH, list(queries))


@both_editions
@pytest.mark.parametrize(
    "wanted",
    [ON_THE_SAMPLE, in_sweeps(ON_THE_BOOK)],
    ids=["few", "all"],
)
def test_search_puts_the_right_place_first(page, site_url, edition, wanted, subtests):
    page.goto(f"{site_url}{edition}reference/glossary/")
    results = search(page, wanted[edition])
    for (query, place), found in zip(wanted[edition].items(), results, strict=True):
        with subtests.test(query):
            assert place in found[0][0], found[:3]
            assert all(("/zh/" in address) == bool(edition) for address, _ in found)
            assert not [text for _, text in found if re.search(r"\bax\.|plt\.|… …", text)]


@pytest.mark.sweep
@both_editions
@pytest.mark.parametrize("name", ["queries.yml", "queries_second.yml"])
def test_students_queries_find_their_places(page, site, site_url, edition, name):
    """With -s, this prints the shares that the performance page reports."""
    queries = yaml.safe_load(Path(__file__).with_name(name).read_bytes())
    queries = queries["zh" if edition else "en"]
    script = (site / edition / "search" / "places.js").read_text(encoding="utf-8")
    index = json.loads(script.partition("=")[2])
    places = index["places"]
    holders = {row[3]: row[4] for row in index["numbers"]}
    holders |= {place["url"]: at for at, place in enumerate(places)}

    def names(address):
        """What the file may call this place, and the sections around it."""
        urls = [unquote(address).removeprefix(site_url + edition)]
        place = places[holders[urls[0]]]
        urls.append(place["url"])
        while place["within"] is not None:
            is_part, place = place["kind"] in ("term", "box"), places[place["within"]]
            urls += [place["url"]] if is_part or place["within"] is not None else []
        short = {re.sub(r"^\w+/|/(?=#|$)", "", url) for url in urls}
        return short | {"api:" + urls[0].rpartition(".")[2]}

    page.goto(f"{site_url}{edition}reference/glossary/")
    marks = {"tuned on": [], "kept aside": [], "absent": []}
    for at, (right, found) in enumerate(zip(queries.values(), search(page, queries), strict=True)):
        if right:
            is_found = any(names(address) & set(right.split()) for address, _ in found[:3])
            marks["kept aside" if at % 3 == 2 else "tuned on"].append(is_found)
        else:  # a row of Zhou's may say that it is not covered
            marks["absent"].append(all("/zhou/" in address for address, _ in found))
    print(
        name, edition, {group: f"{sum(passed)} of {len(passed)}" for group, passed in marks.items()}
    )
    answerable = marks["tuned on"] + marks["kept aside"]
    assert sum(answerable) >= 0.9 * len(answerable)  # with room for the prose to change
    assert sum(marks["absent"]) >= 0.75 * len(marks["absent"])


def test_a_topic_that_the_book_lacks_finds_nothing(page, site_url):
    page.goto(site_url)
    lacking = [
        "Bayesian optimization",
        "how do I deploy a model with Docker",
        "遗传算法",
        "?!",
        "([",
    ]
    found = [address for results in search(page, lacking) for address, _ in results]
    assert [address for address in found if "/zhou/" not in address] == []  # which says so


@pytest.mark.parametrize("start", ["", "generalization/overfitting/"], ids=["away", "same page"])
@pytest.mark.sweep
def test_back_shows_the_results_again(page, site_url, start):
    page.goto(site_url + start)
    page.keyboard.press("/")
    page.keyboard.type("hat matrix")
    expect(page.locator("#__lookup ol")).to_have_attribute("data-query", "hat matrix")
    page.locator("#__lookup li a").first.click()
    page.wait_for_url("**/#term-hat-matrix")
    expect(page.locator("#__lookup")).to_be_hidden()
    page.go_back()
    expect(page.locator("#__lookup input")).to_have_value("hat matrix")
    expect(page.locator("#__lookup li a").first).to_be_focused()
    page.keyboard.press("Escape")
    page.reload()
    expect(page.locator("#__lookup")).to_be_hidden()


@both_editions
def test_every_term_in_either_language_finds_its_definition(page, site_url, edition):
    page.goto(f"{site_url}{edition}reference/glossary/")
    rows = page.locator("article p > a[href*='#term-']").evaluate_all(
        "links => links.flatMap(a => [a, a.nextElementSibling].map(e => [e.textContent, a.href]))"
    )
    assert len(rows) > 20
    results = search(page, [name for name, _ in rows])
    lost = [r for r, found in zip(rows, results, strict=True) if r[1] not in dict(found[:3])]
    assert not lost


@pytest.mark.sweep
def test_the_index_loads_only_when_search_opens_and_again_after_a_failure(
    page, site_url, incidents
):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.route("**/places.js", lambda route: route.abort(), times=1)
    page.goto(site_url)
    assert not [url for url in asked if re.search("places|finder", url)]
    page.keyboard.press("/")
    expect(page.locator("#__lookup [role=status]")).to_contain_text("did not load")
    incidents.clear()
    page.keyboard.type("hat matrix")
    expect(page.locator("#__lookup ol")).to_have_attribute("data-query", "hat matrix")
    page.keyboard.press("Enter")
    page.wait_for_url("**/overfitting/#term-hat-matrix")


def test_a_query_stays_text(page, site_url):
    page.goto(site_url + "?q=overfitting <b>overfit</b>")
    expect(page.locator("#__lookup li").first).to_be_visible()
    expect(page.locator("#__lookup img")).to_have_count(0)


@pytest.mark.parametrize("address", ["", in_sweeps("foundations/bernoulli/"), "methods/"])
@pytest.mark.sweep
def test_the_language_switch_stays_on_the_page(page, site_url, address):
    page.goto(site_url + address)
    for target, language in [(f"zh/{address}", "zh"), (address, "en")]:
        page.locator("header a.language").click()
        page.wait_for_url(site_url + target)
        expect(page.locator("html")).to_have_attribute("lang", language)


@pytest.mark.parametrize("width", [375, 1280])
@pytest.mark.sweep
def test_the_language_switch_keeps_the_place_after_scrolling(page, site_url, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(site_url + "generalization/overfitting/")
    page.evaluate("document.fonts.ready")
    page.locator("#exercise-2").evaluate("box => scrollBy(0, box.getBoundingClientRect().top - 50)")
    page.locator("header a.language").click()
    page.wait_for_url(re.compile("/zh/generalization/overfitting/#"))
    expect(page.locator("#exercise-2 > .admonition-title")).to_be_in_viewport()
