"""What goes on the slides of a small book, and how long pieces are split."""

import re
import shutil

import pytest
from playwright.sync_api import expect
from turbohtml import parse_fragment

from builder.editions.slides.sentences import sentences
from builder.npm import ROOT
from tests.live.packages import fetch
from tests.live.reader import Reader, serve
from tests.site.lectures import faults, slides

STEPS = "\n".join(f"    {n}. Step {n} of many, with $\\sum_i x_i$." for n in range(1, 31))
ROWS = "\n".join(f"| row {n} | {n} |" for n in range(1, 31))
CHAPTER = f"""
# A chapter

IN-1 A story. Has it a question?

NOTE An outline.

## First

IN-2 The setting.

NOTE Prose, and an unused $z$. IN-3 Let $u$ count, e.g. Heads (Exercise 1). NOTE More prose.

IN-4 Some words. This is a **term**. (NOTE An aside. It has two sentences.)

IN-5 It follows that

$$
v = 1, \\label{{def:shown}}
$$

where IN-6 goes on. NOTE It is $z$ again.

??? note "NOTE A detour"

    $$
    \\text{{IN-8}} \\label{{ineq:cited}}
    $$

!!! theorem "Theorem (IN-7)"

    By \\eqref{{ineq:cited}} and \\eqref{{def:shown}}, $u = v$.

!!! proof "Proof"

    IN-9 First. Second, NOTE see Exercise 1. Third,

    $$
    u = 1,
    $$

    where all is well.

    <!-- no slide -->

    NOTE A remark.

<!-- no slide -->
!!! definition "Definition (NOTE)"

    NOTE

<!-- slide -->

IN-10 Asked for.

<!-- slide -->

```python name=sum fold
print("IN-11")  # OUT
```

<!-- slide -->

??? proof "IN-12"

    Opened.

<!-- no slide -->

## Second

!!! theorem "Theorem (OUT)"

    OUT

<!-- slide -->

!!! example "Example (IN-13)"

    Asked for.

## Long pieces

!!! algorithm "Algorithm (long)"

{STEPS}

| name | value |
|---|---|
{ROWS}

## Summary

- IN-14

## Exercises

!!! exercise "Exercise 1"

    OUT

    ??? solution "Solution"

        OUT
"""
HOMEWORK = """
---
solutions: shown
---

# A homework

!!! question "Question (ASKED-1)" points=1

    Which?

    - [ ] ASKED-2
    - [x] ASKED-3

        SECRET reason.

## Exercises

!!! exercise "Exercise 1 (ASKED-4)" points=1+1

    - [=] ASKED-5 {{ 86421 + 1 }} ± 0.5

    Why?

    - [?] SECRET model.

    ??? solution "Solution"

        SECRET.

??? solution "Solution"

    SECRET too.
"""
CHINESE = f"""
# 只有中文的一章

## 设定

{"这是一句话。" * 3}

{"**术语**在此。" * 3}

!!! example "例（短）"

    有三个数。它们是一、二、三。和是六。平均值是二。

## 小结

- 要点

## 习题

- 第一题
- 第二题
- 第三题
- 第四题
"""


@pytest.fixture(scope="module")
def site(shared_book, npm):
    book = shared_book
    book.add_chinese()
    twin = CHAPTER.replace("<!-- slide -->", "").replace("<!-- no slide -->", "")
    book.write("docs/index.md", "# Home\n")
    book.write("docs/index.zh.md", "# 首页\n")
    book.write("docs/part/one.md", CHAPTER)
    book.write("docs/part/one.zh.md", twin.replace('print("IN-11")  # OUT\n', ""))
    for name in ("work.md", "work.zh.md"):
        book.write(f"docs/part/{name}", HOMEWORK.lstrip())
    book.write("docs/part/alone.md", CHINESE)
    book.build("--strict")
    return book.root / "site"


@pytest.mark.parametrize("prefix", ["", "zh/"])
@pytest.mark.sweep
def test_the_room_sees_the_lecture_and_the_speaker_the_rest(site, prefix):
    deck = slides(site / prefix / "part/one/slides.html")
    shown = " ".join(slide.text for slide in deck)
    notes = " ".join(e.attr("data-notes") for slide in deck for e in slide.select("[data-notes]"))
    assert [*dict.fromkeys(re.findall(r"IN-(\d+)", shown))] == [str(n) for n in range(1, 15)]
    assert "NOTE" not in shown and "Exercise" not in shown and "OUT" not in shown + notes
    assert notes.count("NOTE") == CHAPTER.count("NOTE")
    assert not [fault for fault in faults(deck) if "lone" not in fault[1]]


@pytest.mark.sweep
def test_a_homework_is_asked_and_not_answered_even_where_its_page_has_the_answers(site):
    assert "SECRET" in (site / "part/work/index.html").read_text(encoding="utf-8")
    deck = site / "part/work/slides.html"
    assert re.findall(r"ASKED-(\d)", " ".join(slide.text for slide in slides(deck))) == [*"12345"]
    assert not re.search("SECRET|86422|right|data-key", deck.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "parts",
    [
        ["R. A. Fisher et al. (1936) got 0.5. ", "Why? ", "<em>One. Two.</em> (Three. Four.)"],
        ["设 a &lt; 0.5（见后。真的）。", "为什么？", "他说：“对。”", "所以"],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(parts):
    paragraph = parse_fragment(f"<p>{''.join(parts)}</p>").select_one("p")
    assert [found.inner_html for found in sentences(paragraph)] == [p.strip() for p in parts]


@pytest.mark.sweep
def test_a_lecture_from_a_file_has_steps_links_and_a_speakers_view(site, browser):
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto((site / "part/one/slides.html").as_uri() + "#/theorem-in-7")
        page.wait_for_selector(".reveal.ready")
        with page.expect_popup() as opened:
            page.keyboard.press("s")
        speaker, last = opened.value, page.locator(".proof .step", has_text="where all is well")
        expect(speaker.locator("#now")).to_contain_text("IN-7")
        presses = 0
        while "visible" not in last.get_attribute("class") or not last.is_visible():
            assert (presses := presses + 1) < 9
            speaker.keyboard.press("ArrowRight")
        assert presses > 1 and last.locator(".katex-display").count() == 1
        expect(speaker.locator("#notes")).to_contain_text("NOTE A remark.")
        page.locator(".theorem a", has_text="(1)").evaluate("link => link.click()")
        expect(page.locator("section.present .katex-tag", has_text="(1)")).to_be_visible()
        expect(speaker.locator("#notes .katex-html").first).to_be_visible()
        expect(speaker.locator("#notes")).to_have_css("font-size", "20px")
        page.go_back()
        expect(last).to_be_visible()


@pytest.mark.sweep
def test_only_chapters_have_decks(site):
    assert {deck.parent.name for deck in site.rglob("slides.html")} == {"one", "work", "alone"}


@pytest.mark.sweep
def test_a_chapter_in_chinese_alone_ends_with_its_summary(site):
    last = slides(site / "zh/part/alone/slides.html")[-1]
    assert last.select_one(".body").text.strip() == "要点"


@pytest.mark.sweep
def test_a_box_that_moves_to_the_next_slide_stays_one_box(site, browser):
    page = browser.new_page()
    page.goto((site / "zh/part/alone/slides.html").as_uri())
    page.wait_for_selector(".reveal.ready")
    assert page.locator(".example").count() == page.locator(".continued .example").count() == 1
    assert page.locator(".example p").count() == 5


@pytest.mark.sweep
def test_long_lists_and_tables_continue_and_lose_nothing(site, browser):
    page = browser.new_page()
    page.goto((site / "part/one/slides.html").as_uri())
    page.wait_for_selector(".reveal.ready")
    steps = page.eval_on_selector_all(
        ".algorithm ol",
        "lists => lists.map(ol => [...ol.children].map((li, i) => [ol.start + i, li.textContent]))",
    )
    assert len(steps) == page.locator(".algorithm .admonition-title").count() > 1
    assert [(n, text.split()[1]) for part in steps for n, text in part] == [
        (n, str(n)) for n in range(1, 31)
    ]
    assert page.locator("thead").count() == page.locator("table").count() > 1
    assert page.locator("td:first-child").all_text_contents() == [f"row {n}" for n in range(1, 31)]
    page.emulate_media(media="print")  # which lays out every slide
    assert page.eval_on_selector_all(
        ".body", "all => all.every(b => b.scrollHeight <= 584 && parseInt(b.style.fontSize) >= 24)"
    )


KNOB = """
# One

```python name=needed
import matplotlib.pyplot as plt

base = 4000
```

```python name=draw fold
k = 1  # slider "K": 1 to 9
plt.title(f"value {base + k}")
plt.show()
```

![A title](cell:draw)
A caption.
"""


@pytest.mark.sweep
def test_a_knob_on_a_slide_redraws_its_figure(book, npm, browser):
    book.write("docs/part/one.md", KNOB)
    shutil.copytree(ROOT / "slm_core", book.root / "slm_core", dirs_exist_ok=True)  # for the runner
    book.environment["PYODIDE_PACKAGES"] = str(fetch())
    book.build("--strict")
    with serve(book.root / "site") as host, browser.new_context() as context:
        reader = Reader(context.new_page(), host).open("part/one/slides.html#/1")
        reader.knobs("draw").get_by_role("slider").press("End")
        reader.tab.wait_for_selector("section.present .live-picture img")
        assert "value 4009" in reader.svg("draw")
        assert not reader.errors
