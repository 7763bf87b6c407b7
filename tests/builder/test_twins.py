import re
from textwrap import dedent

import pytest
from bs4 import BeautifulSoup

from builder.chapter.errors import BookError
from builder.chapter.parse import parse
from builder.chapter.tree import Value
from builder.chapter.twins import differences

ENGLISH = r"""# Title

## Hoeffding's part

```python name=a
import os
```

Process {{ os.getpid() }} end.

$$
x \label{eq:x}
$$

!!! exercise "Exercise 1"

    Do it.
"""
CHINESE_LABELS = ["垃圾邮件", "的误差"]
CHINESE = ENGLISH.replace("import os\n", "").replace("Hoeffding's part", "小节")


def found(english, chinese):
    return "\n".join(map(str, differences(parse("zh", chinese, parse("en", english)))))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("## 小节", "", "zh:5: has the cell 'a' where en:3 has a heading of level 2"),
        ("```python name=a\n```", "", "where en:5 has the cell 'a'"),
        ("eq:x", "eq:y", "has the equation eq:y where en:11 has the equation eq:x"),
        ("x \\label", "x + 1 \\label", "zh:10: has the formulas x+1 where en:11 has x"),
        ("!!! exercise", "??? exercise", "where en:15 has the box '!!! exercise'"),
        ("Do it.", "Do it.\n\nMore.", "zh:18: has a paragraph where en:17 has the end"),
        ("{{ os.getpid() }}", "", "zh:8: has no values where en:9 has {{ os.getpid() }}"),
    ],
)
def test_a_difference_is_found(old, new, message):
    assert not found(ENGLISH, CHINESE)
    assert message in found(ENGLISH, CHINESE.replace(old, new))


TABLE = "| a | b |\n|---|---|\n| 1 | 2 |"
EQUATIONS = "$$\nx \\label{eq:a}\n$$\n\n$$\ny \\label{eq:b}\n$$\n\n"


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("It is 0.95.", "它是 0.59。"),
        ("It is 0.95.", "它很大。"),
        ("It is big.", "它是 ０.５９。"),
        ("It is .95.", "它是 95。"),
        ("It is 1e-3.", "它是 1e3。"),
        ("It is 10⁻³.", "它是 10⁻⁵。"),
        ("If p ≤ q.", "若 p ≥ q。"),
        ("Set `lam=0.1`.", "设 `lam=0.5`。"),
        ("```text\nrisk 0.1\n```", "```text\n风险 0.5\n```"),
        ("See <https://a.org>.", "见 <https://b.org>。"),
        ("It is −3.", "它是 3。"),
        ("Take 5 of them.", "取 7 个。"),
        ("Of 6, 8 and 9.", "在 6、8、8 中。"),
        ("Up by 5%.", "增加 5。"),
        ("Let $a \\le b$.", "设 $a \\ge b$。"),
        ("Let $a = b$.", "设两者相等。"),
        ("$$\na + b\n$$", "$$\na - b\n$$"),
        ("$$\na \\text{ if above 0.5}\n$$", "$$\na \\text{若大于 0.7}\n$$"),
        ("{{ a }} beats {{ b }}.", "{{ b }} 优于 {{ a }}。"),
        ("See [this](a.md#one).", "见[此处](a.md#two)。"),
        (EQUATIONS + "By \\eqref{eq:a}.", EQUATIONS + "由 \\eqref{eq:b}。"),
        ("One.\n\nTwo.", "一。"),
        ("- a\n- b", "- 甲"),
        ("Text.\n\n" + TABLE, "文字。"),
        (TABLE, TABLE.replace("1 | 2", "2 | 1")),
        ('!!! exercise "Exercise 1"\n\n    A.', '!!! exercise "习题 2"\n\n    甲。'),
        ("```terms\nlevel: Often 0.05.\n```", "```terms\n水平：常取 0.5。\n```"),
        ("", "```labels\nbest of 12 => 21 个中最好的\n```"),
    ],
)
def test_twins_must_say_the_same(english, chinese):
    assert found(english, chinese).startswith("zh:")


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("Of 1,000 tosses, three show $0.5$ or $p$.", "$p$ 或 0.5 在 1000 次中出现 3 次。"),
        ("Of 25, 250 or .5, 95%.", "25，250 或 0.5 的 95％。"),
        ("Try `cp1252`.", "换一种编码。"),
        ("It rises with $n$.", "$f$ 随 $n$ 增大，$n$ 是样本量。"),
        ("$$\nx \\text{ if so}.\n$$", "$$\nx\\text{若如此}\n$$"),
        ("One.", "<!-- this language only -->\n\n译者注：2.5。\n\n一。"),
        ("", "```labels\n{} of {} => {1} 个中的 {0} 个\n```"),
    ],
)
def test_each_language_keeps_its_own_way_of_saying_it(english, chinese):
    assert not found(english, chinese)


def test_a_translation_has_no_code_of_its_own():
    with pytest.raises(BookError, match=r"zh:5: .* must be empty"):
        parse("zh", ENGLISH, parse("en", ENGLISH))


def test_values_after_a_block_that_does_not_run_belong_to_the_cell_before_it():
    english = parse("en", ENGLISH + "```python name=b norun\nnever()\n```\n{{ 1 }}")
    chinese = parse("zh", CHINESE + "```python name=b\n```\n{{ 1 }}", english)
    assert [value.after for value in chinese.find(Value)] == ["a", "a"]


@pytest.mark.sweep
def test_a_stale_value_in_a_translation_spares_the_english_page(book):
    book.add_chinese()
    book.write("docs/index.md", ENGLISH)
    book.write("docs/index.zh.md", CHINESE + "\n{{ renamed }}")
    assert "{{ renamed }} is missing from docs/index.md" in book.build(ok=False)
    assert "Process " in book.html()


@pytest.mark.sweep
def test_a_label_may_not_join_two_columns_of_a_table(book):
    page = "# Title\n\n```python name=a{}\n```\n"
    labels = "\n```labels\n{} steps => {} 步\n"
    book.add_chinese()
    book.write("docs/index.md", page.format(' table\nprint("c  steps\\n1  20")'))
    book.write("docs/index.zh.md", page.format("") + labels + "```")
    assert "a label joins two columns of 'c  steps'" in book.build("--strict", ok=False)
    book.write("docs/index.zh.md", page.format("") + labels + "c  steps => c  步数\n```")
    book.build("--strict")
    heads = BeautifulSoup(book.html("zh"), "html.parser").select(".output th")
    assert [head.text for head in heads] == ["c", "步数"]


@pytest.mark.sweep
def test_labels_are_translated_and_none_may_be_missing(book):
    code = """
        import matplotlib.pyplot as plt
        plt.subplots()[1].set(xlabel="error of $f_1$", xticks=[0], xticklabels=["spam"])
        print("the", end=" ")
        plt.show()
        print("best", end=" ", flush=True)  # as a kernel's timer may flush at any moment
        print("of 12")
        """
    page = "# Title\n\n```python name=a\n{}```\n\n![A](cell:a)\nB\n"
    labels = "\n```labels\nerror of {} => {} 的误差\nthe best of {} => {} 个中最好的\n"
    book.add_chinese()
    book.write("docs/index.md", page.format(dedent(code).lstrip()))
    book.write("docs/index.zh.md", page.format("") + labels + "```")
    assert "untranslated English: 'spam'" in book.build("--strict", ok=False)
    book.write("docs/index.zh.md", page.format("") + labels + "spam => 垃圾邮件\n```")
    book.build("--strict")
    for folder, printed, drawn in [
        ("", "the best of 12", []),
        ("zh", "12 个中最好的", CHINESE_LABELS),
    ]:
        article = BeautifulSoup(book.html(folder), "html.parser").article
        assert article.select_one(".output").text.strip() == printed
        svg = (book.root / "site" / folder / article.img["src"]).read_text(encoding="utf-8")
        assert re.findall(">([^<>]*)</text>", svg) == drawn


def test_both_languages_show_one_run_and_share_anchors(book):
    book.add_chinese()
    book.write("docs/index.md", ENGLISH)
    book.write("docs/index.zh.md", CHINESE)
    assert book.build("--strict").count("Ran index.md") == 1
    process = book.html().partition("Process ")[2].partition(" end")[0]
    assert f"Process {int(process)} end" in book.html("zh")
    assert '<h2 id="hoeffdings-part">小节' in book.html("zh")


@pytest.mark.parametrize(("twin", "message"), [(None, "is missing"), ("# 题\n\n## 节", "heading")])
@pytest.mark.sweep
def test_a_missing_or_different_twin_fails_only_a_strict_build(book, twin, message):
    book.add_chinese()
    book.write("docs/index.md", "# Title\n")
    if twin:
        book.write("docs/index.zh.md", twin)
    assert message in book.build("--strict", ok=False)
    assert message in book.build()
