"""Whatever an author has not published is marked with the word PRIVATE."""

import json

import pytest

from builder.editions.offline import write_offline
from builder.editions.pdf import languages
from builder.npm import ROOT
from tests.builder.test_student_edition import contents

CHAPTER = """
---
note: PRIVATE
---
# 第一章 <!-- PRIVATE -->

Why? <!-- PRIVATE --> See [the data](used.csv), [the notebook](../../notebooks/one.ipynb)
and [all of them](../../downloads/notebooks-zh.zip).

<!-- PRIVATE

[A link](week5_solution.py)

```python name=hidden
print("PRIVATE")
```
-->

[//]: # (PRIVATE)

--8<-- "included.md"

| c | d |
|---|---|
--8<-- "rows.md"

!!! theorem "Theorem (one<!-- PRIVATE -->)"

    <!-- PRIVATE -->

    | a | b |
    |---|---|
    | 1 <!-- PRIVATE | --> | 2 |

    <div><!-- PRIVATE --><img alt="A dot" src="../dot.svg"></div>
"""


@pytest.fixture(scope="module")
def book(shared_book, npm):
    """It is in Chinese alone."""
    book = shared_book
    settings = (book.root / "mkdocs.yml").read_text(encoding="utf-8")
    settings = settings.replace("nav: null", "nav: [index.md, part/one.md]")
    settings += "site_url: https://example.org/book/\n"
    settings = settings.replace("english_only: ['*']", "also_publish: [CNAME]")
    book.write("mkdocs.yml", settings.replace("theme: {", "theme: {language: zh, "))
    for name in ["pyproject.toml", "README.md", "LICENSE"]:
        book.write(name, (ROOT / name).read_text(encoding="utf-8"))
    book.write("included.md", "Public. <!-- PRIVATE -->")
    book.write("rows.md", "\ufeff| 3 | 4 |")
    book.write("docs/index.md", '# 首页\n\n--8<-- "included.md"')
    book.write("docs/part/one.md", CHAPTER)
    book.write("docs/part/withdrawn.md", "# PRIVATE\n\n```terms\nPRIVATE: A term.\n```")
    book.write("docs/part/week5_solution.py", "PRIVATE")
    for name in ["CNAME", "part/used.csv", "part/dot.svg"]:
        book.write(f"docs/{name}", "Public.")
    assert "part/withdrawn.md is not in the nav" in book.build("--strict")
    return book


def test_no_comment_and_no_unlisted_page_or_file_is_published(book):
    site = book.root / "site"
    write_offline(site, site / "downloads" / "book-offline.zip")
    files = {file.relative_to(site).as_posix(): file for file in site.rglob("*") if file.is_file()}
    wanted = ["CNAME", "part/used.csv", "part/dot.svg", "part/one/slides.html"]
    assert {*wanted, "notebooks/one.ipynb", "search/places.js"} <= files.keys()
    ours = [name for name in files if not name.startswith("assets/")]
    texts = dict(text for name in ours for text in contents(name, files[name].read_bytes()))
    marked = [name for name, text in texts.items() if "PRIVATE" in text or "withdrawn" in text]
    assert not [name for name in marked if "/assets/" not in name]


def test_a_notebook_holds_what_its_page_includes_and_finds_its_files(book):
    cells = json.loads((book.root / "site/notebooks/one.ipynb").read_bytes())["cells"]
    assert "Public.\n\n| c | d |\n|---|---|\n| 3 | 4 |" in cells[-1]["source"]
    assert "(https://example.org/book/part/used.csv)" in cells[-1]["source"]
    assert 'src="https://example.org/book/part/dot.svg"' in cells[-1]["source"]


def test_a_book_in_chinese_alone_leads_to_no_other_language(book):
    assert languages(book.root / "site") == {"zh": ""}
    assert "幻灯片" in book.html("part/one")
    for page in (book.root / "site").rglob("*.html"):
        assert "zh/" not in page.read_text(encoding="utf-8")
        assert "hreflang" not in page.read_text(encoding="utf-8")


def test_every_page_links_the_licences(book):
    assert 'href="../../licences.txt"' in book.html("part/one")
    text = (book.root / "site/licences.txt").read_text(encoding="utf-8")
    assert (ROOT / "LICENSE").read_text(encoding="utf-8") in text
    assert "Martin Donath" in text
    assert "TERMS AND CONDITIONS FOR USE" in text


@pytest.mark.sweep
def test_a_misspelt_chapter_and_a_dirty_build_are_refused(book, monkeypatch):
    assert "--dirty would leave old numbers" in book.build("--dirty", ok=False)
    monkeypatch.setitem(book.environment, "CHAPTERS", "one, typo")
    assert "CHAPTERS names 'typo'" in book.build("--site-dir", "other", ok=False)
