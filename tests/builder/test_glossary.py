"""Which words show a definition, and the order of the glossary."""

import pytest
import turbohtml

TERMS = {
    "": ["linear estimator | BLUE", "clique", "posterior", "likelihood", "k-d tree", "tree"],
    ".zh": ["线性估计", "团", "后验", "似然", "kd 树", "树"],
}
PAGES = {
    "owner": [
        "A clique, and a clique.\n\n## Later\n\nA clique.",
        "团，团。\n\n## 后文\n\n一个团。",
    ],
    "index": [
        "The blue line.\n\n## A\n\nIt is BLUE.\n\n## B\n\nLinear\nestimators.",
        "蓝线。\n\n## 甲\n\n线性估计。\n\n## 乙\n\n线性估计。",
    ],
    "cloud": ["A cloud. Then validate a likelihood.", "一团点。然后验证似然。"],
    "glossary": ["<!-- glossary -->"] * 2,
}


@pytest.fixture(scope="module")
def read(shared_book):
    shared_book.add_chinese()
    for index, (suffix, terms) in enumerate(TERMS.items()):
        block = "```terms\n" + "".join(f"{names}: What.\n" for names in terms) + "```\n\n"
        for name, texts in PAGES.items():
            text = f"# Title\n\n{block * (name == 'owner')}{texts[index]}\n"
            shared_book.write(f"docs/{name}{suffix}.md", text)
    shared_book.build("--strict")
    return lambda page, what: turbohtml.parse(shared_book.html(page)).select(f"article {what}")


@pytest.mark.parametrize(
    ("page", "marked"),
    [
        ("", ["BLUE", "Linear\nestimators"]),  # only an abbreviation must keep its case
        ("owner", ["clique"]),  # in the later section alone
        ("zh/owner", ["团"]),
        ("zh/cloud", ["似然"]),
    ],
)
@pytest.mark.sweep
def test_a_word_is_marked_where_it_is_the_term(read, page, marked):
    assert [link.text for link in read(page, "a.term")] == marked


@pytest.mark.sweep
def test_the_chinese_glossary_goes_by_pinyin_and_has_the_english_anchors(read):
    names = [name.text for name in read("zh/glossary", ".entry strong")]
    assert names == ["后验", "kd 树", "树", "似然", "团", "线性估计"]
    anchors = [{e.attr("id") for e in read(f"{at}glossary", ".entry")} for at in ("", "zh/")]
    assert anchors[0] == anchors[1] and "term-clique" in anchors[0]
