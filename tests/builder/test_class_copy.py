"""A teacher's copy: chapters dropped and reordered in `nav`, and a homework in Chinese alone."""

import json
import re

import pytest
import turbohtml

from builder.npm import ROOT

pytestmark = pytest.mark.sweep
NAV = """nav:
  - index.md
  - Week 1: [methods/trees.md, theory/bounds.md]
  - Week 2: [methods/lines.md, homework/week-1.md]"""
TREES = """
# {}

Why? See [the *dropped* one](chains.md#markov), [the bound](../theory/bounds.md) and
[the homework](../homework/week-1.md).

--8<-- "included.md"
"""
HOMEWORK = """
# 第一次作业

求 `y` 的均值，见 [SVM](../methods/chains.md) 一章。

```python name=mean
print("mean", sum([1, 2, 6]) / 3)
```

```labels
mean => 均值
```
"""


@pytest.fixture(scope="module")
def book(shared_book, npm):
    book = shared_book
    book.add_chinese()
    settings = (book.root / "mkdocs.yml").read_text(encoding="utf-8")
    book.write("mkdocs.yml", settings.replace("nav: null", NAV))
    for name in ["pyproject.toml", "README.md", "LICENSE"]:
        book.write(name, (ROOT / name).read_text(encoding="utf-8"))
    book.write("included.md", "Also [in an included file](chains.md).")
    pages = {"methods/trees": TREES, "methods/chains": "# {}\n\n## Markov"}
    for name in ["index", "theory/bounds", "methods/lines", *pages]:
        book.write(f"docs/{name}.md", pages.get(name, "# {}\n\nWhy?").format("Title"))
        book.write(f"docs/{name}.zh.md", pages.get(name, "# {}\n\n为何？").format("标题"))
    book.write("docs/homework/week-1.md", HOMEWORK)
    book.build("--strict")
    return book


@pytest.mark.parametrize("home", ["", "zh/"])
def test_a_link_into_a_dropped_chapter_is_text(book, home):
    article = turbohtml.parse(book.html(f"{home}methods/trees")).find("article")
    assert "See the <em>dropped</em> one, <a" in article.inner_html
    assert "Also in an included file." in article.inner_html
    assert [link.text for link in article.select("p a")] == ["the bound", "the homework"]
    made = [*book.root.glob(f"site/{home}*/*/*.html"), *book.root.glob("site/notebooks/*.ipynb")]
    assert not [file for file in made if "chains" in file.read_text(encoding="utf-8")]


def test_chapters_are_numbered_by_the_sections_of_the_nav(book):
    pages = ["methods/trees", "theory/bounds", "methods/lines", "homework/week-1"]
    numbers = [re.search('"number">(.*?)<', book.html(f"zh/{page}"))[1] for page in pages]
    assert numbers == ["I-1", "I-2", "II-1", "II-2"]


def test_a_homework_in_chinese_alone_is_chinese_throughout(book, browser):
    with browser.new_page() as tab:
        tab.route("**/zh/**", lambda route: route.fulfill(body="there"))
        tab.route(
            "**/book/homework/**",
            lambda r: r.fulfill(path=book.root / "site/homework/week-1/index.html"),
        )
        tab.goto("http://127.0.0.1/book/homework/week-1/#cell-mean", wait_until="commit")
        tab.wait_for_url("http://127.0.0.1/book/zh/homework/week-1/#cell-mean")
    page = turbohtml.parse(book.html("zh/homework/week-1"))
    assert page.select_one(".output").text.strip() == "均值 3.0"
    assert not page.select("a.language")
    assert not (book.root / "site/homework/week-1/slides.html").exists()
    cells = json.loads((book.root / "site/notebooks/week-1.ipynb").read_bytes())["cells"]
    assert "安装" in json.dumps(cells, ensure_ascii=False)


def test_a_link_to_a_file_that_does_not_exist_is_still_a_fault(book):
    (book.root / "docs/methods/chains.md").unlink()
    (book.root / "docs/methods/chains.zh.md").unlink()
    assert "trees.md:3: the link" in book.build("--site-dir", "other", ok=False)
