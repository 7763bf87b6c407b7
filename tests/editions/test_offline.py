"""The zip, unpacked and opened from file://."""

import re
from base64 import b64encode
from html import unescape
from urllib.parse import urlsplit
from urllib.request import url2pathname
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from builder.editions import EditionError
from builder.editions.offline import file_address, write_offline
from tests.conftest import in_sweeps

CHAPTER = "generalization/overfitting/index.html"
both_languages = pytest.mark.parametrize(
    "prefix", [in_sweeps(""), "zh/"], ids=["English", "Chinese"]
)


@pytest.fixture(scope="module")
def built(request):
    """The published site, or in a quick run, which prints no PDFs, the plain one."""
    return request.getfixturevalue("published" if request.config.option.sweeps else "site")


@pytest.fixture(scope="module")
def copy(built, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unpacked") / "My books 书"
    file = built / "downloads" / "book-offline.zip"
    with ZipFile(
        file if file.exists() else write_offline(built, folder.parent / file.name)
    ) as archive:
        archive.extractall(folder)
    return folder / "book"


@pytest.fixture
def page(browser, copy):
    """A tab whose test fails after a script error, a failed request or one that leaves the copy."""
    incidents = []

    def on_request(request):
        if not request.url.startswith((copy.as_uri(), "data:", "blob:")):
            incidents.append(request.url)

    def on_failure(request):
        if request.failure != "net::ERR_ABORTED":  # which is only the tab moving on
            incidents.append(f"{request.failure}: {request.url}")

    with browser.new_context(offline=True, reduced_motion="reduce") as context:
        context.on("request", on_request)
        context.on("requestfailed", on_failure)
        context.on("weberror", lambda error: incidents.append(str(error.error)))
        yield context.new_page()
    assert not incidents


def test_every_page_is_there_and_every_link_leads_to_a_file(built, copy):
    pages = sorted(copy.rglob("*.html"))
    served = [page for page in built.rglob("*.html") if page.name != "404.html"]
    expected = sorted(page.relative_to(built) for page in served)
    assert [page.relative_to(copy) for page in pages] == expected
    links = {
        (page.parent, unescape(link))
        for page in pages
        for link in re.findall(r'<\w[^>]*\s(?:href|src)="([^"]*)', page.read_text("utf-8"))
    }
    for folder in [copy, copy / "zh"]:
        script = (folder / "search" / "places.js").read_text(encoding="utf-8")
        places = re.findall(r'"url": ?"([^"]*)', script)
        assert places
        links |= {(folder, file_address(place or ".")) for place in places if place[:1] != "#"}
    urls = [(folder, urlsplit(link)) for folder, link in links]
    files = {
        (f / url2pathname(url.path)).resolve() for f, url in urls if url.path and not url.scheme
    }
    assert len(files) > len(pages)
    assert not [file for file in files if not (file.is_file() and file.is_relative_to(copy))]


@both_languages
def test_formulas_figures_and_sliders_work(page, copy, prefix):
    page.goto((copy / prefix / CHAPTER).as_uri())
    expect(page.locator(".arithmatex .katex-html").first).to_be_visible()
    expect(page.locator(".arithmatex:not(:has(.katex))")).to_have_count(0)
    assert page.evaluate("document.fonts.load('1em KaTeX_Main').then(fonts => fonts.length)")
    figure = page.locator("figure:has(.slider)").first
    image, readout = figure.locator("img"), figure.locator(".slider > span")
    source, label = image.get_attribute("src"), readout.inner_text()
    slider = figure.locator("input")
    slider.press("End" if slider.input_value() == "0" else "Home")
    expect(image).not_to_have_attribute("src", source)
    expect(readout).not_to_have_text(label)
    assert image.evaluate("image => image.decode().then(() => image.naturalWidth)")


@pytest.mark.sweep
@both_languages
@pytest.mark.parametrize("name", ["index.html", "slides.html"])
def test_a_knob_answers_in_the_chapter_and_in_its_slides(page, copy, prefix, name):
    page.goto((copy / prefix / CHAPTER).with_name(name).as_uri())
    figure = page.locator("#figure-playground")
    figure.locator(".live-knob button").dispatch_event("click")
    expect(figure.locator(".live-picture img")).to_have_js_property("complete", True)
    expect(figure.locator("[data-live-state]")).to_have_count(0)


@pytest.mark.sweep
@pytest.mark.parametrize(("prefix", "query"), [("", "Beta posterior"), ("zh/", "贝叶斯估计")])
def test_search_leads_to_the_chapter(page, copy, prefix, query):
    page.goto((copy / prefix / CHAPTER).as_uri())
    page.locator(".search-button").click()
    page.locator("#__lookup input").fill(query)
    target = (copy / prefix / "foundations/bernoulli/index.html").as_uri()
    result = page.locator(f'#__lookup li:nth-child(-n+3) a[href^="{target}"]')
    result.first.click()
    page.wait_for_url(lambda url: url.startswith(target))
    expect(page.locator("article h1")).to_be_visible()


@pytest.mark.parametrize(
    ("prefix", "name"), [("", "overfitting"), in_sweeps("zh/", "overfitting.zh")]
)
def test_the_notebook_link_saves_the_notebook(page, copy, built, prefix, name):
    page.goto((copy / prefix / CHAPTER).as_uri())
    with page.expect_download() as download:
        page.locator("a.notebook").first.click()
    assert download.value.suggested_filename == f"{name}.ipynb"
    assert download.value.path().read_bytes() == (built / f"notebooks/{name}.ipynb").read_bytes()


def test_a_carried_wheel_is_packed_once_and_saved_with_each_notebook(site, browser, tmp_path):
    (wheel,) = site.glob("downloads/*+*.whl")
    with ZipFile(write_offline(site, tmp_path / "book.zip")) as archive:
        start = b64encode(wheel.read_bytes())[:200]
        names = [name for name in archive.namelist() if name.startswith("book/notebooks/")]
        assert [name for name in names if start in archive.read(name)] == [
            "book/notebooks/wheel.js"
        ]
        archive.extractall(tmp_path, [*names, f"book/{CHAPTER}"])
    with browser.new_page() as tab:
        tab.goto((tmp_path / "book" / CHAPTER).as_uri())
        with tab.expect_download() as download:
            tab.locator("a.notebook").first.click()
        saved = download.value.path().read_bytes()
    assert start in saved
    assert saved == (site / "notebooks/overfitting.ipynb").read_bytes()


@pytest.mark.parametrize("name", ["index.html", in_sweeps(CHAPTER)])
def test_the_language_switch_stays_on_the_page(page, copy, name):
    page.goto((copy / name).as_uri())
    for prefix, language in [("zh", "zh"), ("", "en")]:
        page.locator("header a.language").click()
        page.wait_for_url((copy / prefix / name).as_uri())
        expect(page.locator("html")).to_have_attribute("lang", language)


@pytest.mark.parametrize("address", [".", "..", "../..", "zh/", "../svm/"])
@pytest.mark.parametrize("rest", ["", "#a/b", "?h=x#a"])
def test_a_link_to_a_folder_names_its_page(address, rest):
    assert file_address(address + rest) == f"{address.rstrip('/')}/index.html{rest}"


@pytest.mark.parametrize("address", ["", "#a", "../a.ipynb", "https://example.org/a/"])
def test_other_links_stay(address):
    assert file_address(address) == address


def test_a_site_that_needs_the_cdn_is_refused(tmp_path):
    with pytest.raises(EditionError, match="KaTeX from a CDN"):
        write_offline(tmp_path, tmp_path / "book.zip")
    assert not any(tmp_path.iterdir())
