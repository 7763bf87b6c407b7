"""A slip comes out as its author meant, or is refused with its line."""

import random
import re
from contextlib import suppress

import markdown
import pytest
from turbohtml import parse_fragment

from builder.chapter import tree
from builder.chapter.errors import BookError
from builder.chapter.parse import parse
from builder.chapter.write import Writer

EXTENSIONS = ["attr_list", "tables", "pymdownx.arithmatex", "pymdownx.superfences"]
SETTINGS = {"pymdownx.arithmatex": {"generic": True}}
TABLE = "| a | b |\n|---|---|\n"


def html(text):
    page = markdown.markdown(text, extensions=EXTENSIONS, extension_configs=SETTINGS)
    return re.sub(r"\s+", " ", parse_fragment(page).inner_html).replace("> <", "><")


def written(source):
    chapter = parse("a.md", source + "\n")
    return Writer(chapter, {}).blocks(chapter.blocks)


REFUSED = [
    # Text would be lost.
    ("If a<b and c>d", 1, "would vanish as a tag"),
    ("Fine.\nIf n<p and q>r, or List<int>.", 2, "would vanish as a tag"),
    ("<p and q> starts it.", 1, "would vanish as a tag"),
    ("If a<br and c>d", 1, "would vanish as a tag"),
    ("It is α*β*γ.", 1, "asterisks would vanish"),
    ("$$\nx \\\\% y\n$$", 2, "percent sign"),
    ("It is 2*3*4.", 1, "asterisks would vanish"),
    ("It is a*b*c.", 1, "asterisks would vanish"),
    ("It is 2*pi*r.", 1, "asterisks would vanish"),
    ("It is lr*grad + mu*v.", 1, "asterisks would vanish"),
    ("At (x*, y*).", 1, "asterisks would vanish"),
    ("正文。\n\n[注]: 假设样本独立。", 3, "address of a link"),
    ("!!! note 注意\n\n    正文。", 1, "title would be lost"),
    ("```source a.b\na.c\n```", 1, "stays empty"),
    (TABLE + "| **P(y|x)** | 2 |", 3, "a bar would end this entry"),
    (TABLE + "| 1 | 2 |\nIts caption.", 4, "join the table"),
    (TABLE + "| P(y|x) | 0.5 |", 3, "overflows the table's 2 columns"),
    (TABLE + "| 1 | 2 |\n| size $|H|$ | 2 |", 4, "a bar would end this entry"),
    ("$$\nx = 5% + y\n$$", 2, "percent sign"),
    ("Up by $5%$.", 1, "percent sign"),
    ("1. a\n\n$$\nx\n$$\n\n2. b", 7, "would count from 1"),
    ("1763. A good year.", 1, "would count from 1"),
    ("---\n\nText that is no setting.\n\n---\n\nMore.", 1, "starts with settings"),
    # Code would never run, or never fail.
    ("```pyhton\nassert 0\n```", 1, "```python"),
    ("```{python}\nassert 0\n```", 1, "```python"),
    ("```{.python .a}\nassert 0\n```", 1, "```python"),
    ("``` name=a check\nassert 0\n```", 1, "```python"),
    ("```term\nrisk: A mean.\n```", 1, "```terms"),
    ("Text.\n\n    ```python name=a\n    assert 0\n    ```", 3, "indented too far"),
    ("```python name=a check\n1 == 2\n```", 2, "cannot fail"),
    ("```python name=a check\n# assert 0\nprint('assert')\n```", 1, "cannot fail"),
    ("```python name=a check norun\nassert 0\n```", 1, "cannot fail"),
    ("```python name=a check\nassert (1 == 2, 'claim')\n```", 2, "cannot fail"),
    ("```python name=a check\nassert 'claim'\n```", 2, "cannot fail"),
    ("```python name=a check\nexpected_loss(3) == 2\n```", 2, "cannot fail"),
    ("```python name=a check\ndef test():\n    assert 0\n```", 1, "cannot fail"),
    ("```python name=a check\nassert a\nnp.allclose(a, b)\n```", 3, "cannot fail"),
    ("```python name=a check\nassert (v > 0 for v in a)\n```", 2, "cannot fail"),
    ("```python name=a check\nassert (a > 0).all\n```", 2, "cannot fail"),
    ("```text\na\n\n```python name=a check\nassert 0\n```", 1, "would never run"),
    ("```{code-cell}\nassert 0\n```", 1, "```python"),
    ("Text.\n    ```python name=a\n    assert 0\n    ```", 2, "indented too far"),
    ("'''python name=a\nassert 0\n'''", 1, "would never run"),
    ("```python name=a\npass", 1, "not closed"),
    ("!!! note\n\n    ```python name=a\n    pass\n```", 3, "not closed"),
    ("```python\npass\n```", 1, "needs a name"),
    ("```python name=a\n```\n```python name=a\n```", 3, "name of its own"),
    ("```python name=a folded\n```", 1, "bad cell option"),
    # What is private would be printed.
    ("Text.\n    ```wrong a\n    x => y\n    ```", 2, "indented too far"),
    ("Text.\n\n    ??? solution\n\n        Secret.", 3, "indented too far"),
    ("Text.\n    ??? solution\n        Secret.", 2, "a box starts as in"),
    ("？？？ solution\n\n    Secret.", 1, "a box starts as in"),
    ("<!—mine—>", 1, "a comment is written"),
    ("<-- mine -->", 1, "a comment is written"),
    ("<！-- mine -->", 1, "a comment is written"),
    ("<!--\nIf a --> b,\nthen mine.\n-->", 4, "no arrow inside"),
    ("Text.\n% mine", 2, "a comment is written"),
    ("{# mine #}", 1, "a comment is written"),
    ("[//]: # mine too", 1, "a comment is written"),
    ("---\ndescription: A page. <!-- mine -->\n---", 1, "cannot hold a comment"),
    ("---\nSolutions: hidden\n---", 1, "`solutions: hidden`"),
    ("\n---\nsolutions: hidden\n---", 3, "very first line"),
    # Syntax would be printed.
    ("See [this]（b.md）.", 1, "link is not one"),
    ("So\n\\[\nx\n\\]", 2, "lines of its own"),
    ("It costs $5-$10.", 1, r"stray \$"),
    ("It is **bold **.", 1, "printed as it stands"),
    ("It is {risk:.3f}.", 1, "spaces inside its braces"),
    ("It is $\\approx{{risk}}$.", 1, "spaces inside its braces"),
    ('[a](b.md "{{ x }}")', 1, "link's title"),
    ("```terms\nrisk: About {{ x }}.\n```", 2, "computed value"),
    ("![A](cell:a){width=50%}\nB.", 1, "attributes would be printed"),
    ("Fine.\n\n    Then $x$ is small.", 3, "indented too far"),
    ("```text some words\na\n```", 1, "may follow a language"),
    ("> [!NOTE]\n> Text.", 1, "a box starts as in"),
    ("See [this][nowhere].", 1, "link is not one"),
    ("Let \\alpha be small.", 1, "only between dollars"),
    ("| a |\n|---|---|\n| 1 | 2 |", 1, "fewer entries"),
    ("Fine.\n\nIt is ${{risk:.3f}}$.", 3, "spaces inside its braces"),
    ("$$\nx\n= {{risk}}\n$$", 3, "spaces inside its braces"),
    ("It is ${{n}}$.", 1, "spaces inside its braces"),
    ("It is $2^{{1 - p:.2f}}$.", 1, "spaces inside its braces"),
    ("Fine.\n\nIt is {{x}}.", 3, "spaces inside its braces"),
    ('<img alt="{{ x }}" src="a.png">', 1, "cannot stand in a tag"),
    ("<<<<<<< HEAD\nOne.\n=======\nTwo.\n>>>>>>> theirs", 1, "conflict"),
    ("One.\n\n>>>>>>> theirs", 3, "conflict"),
    ("Fine.\n\n<!-- mine\n\nMore.", 3, "comment is not closed"),
    ("<!-- mine\n\nLost.\n\n<!-- slide -->\n\nMore.", 1, "comment is not closed"),
    ("Fine.\nSo <!-- mine\n\nMore. -->", 2, "comment is not closed"),
    ("Fine.\n\n    <!-- mine -->", 3, "indented too far"),
    ("See `a\nb` and\n\\ref{eq:a}.", 3, "eqref"),
    ("It is \\textbf{bold}.", 1, "only between dollars"),
    ("Steps:\n- one\n- two", 2, "blank line above"),
    ("Steps:\n1. one\n2. two", 2, "blank line above"),
    ("Fine $x$.\n\nIt costs 5$ a day.", 3, r"stray \$"),
    ("Let $ x $ be.", 1, r"stray \$"),
    ("Before it\n$$\nx\n$$\nand after.", 2, r"stray \$"),
    ("Sizes:\n" + TABLE, 2, "table is not one"),
    (TABLE + "<!-- mine -->\n| 1 | 2 |", 4, "table is not one"),
    ("A claim.[^1]\n\n[^1]: Its source.", 1, "footnotes"),
    ("It is ~~wrong~~ right.", 1, "printed as it stands"),
    ("It is **bold.", 1, "printed as it stands"),
    ("A place {#here} in prose.", 1, "would be printed"),
    ("## The size $d$", 1, "heading"),
    # Boxes, terms, images and equations.
    ('!!! theorem "T"\n\nIf so,\n\n    $$\n    x\n    $$', 1, "box is empty"),
    ("??? solution\n\n  Secret.", 1, "box is empty"),
    ("??? solution\n\n    One.\n\n  Secret.", 5, "slipped out of the box of line 1"),
    ("??? solution\n\n    One\nsecret.", 4, "slipped out of the box of line 1"),
    ("!!! note\n\n    One.\n\nTwo.\n\n    Three $x$.", 7, "box of line 1 has ended"),
    ("!!! theorm\n\n    Text.", 1, "no kind of box"),
    ("!!! theorem Markov's inequality", 1, "a box starts as in"),
    ("!!! note\n\n    <!-- slide -->\n\n    Text.", 3, "slide mark"),
    ("```terms\nrisk, the expected loss\n```", 2, "write a term as"),
    ("```terms\nrisk: A mean. <!-- mine -->\n```", 2, "write a term as"),
    ("![](a.png)", 1, "alt text"),
    ("See \\eqref{eq:none}.", 1, "eq:none"),
    ("$$\nx \\label{eq:a}\n$$\n\n$$\ny \\label{eq:a}\n$$", 6, "used once"),
]


@pytest.mark.parametrize(("source", "line", "message"), REFUSED)
def test_a_slip_is_refused_at_its_line(source, line, message):
    with pytest.raises(BookError, match=f"a.md:{line}: .*{message}"):
        parse("a.md", source + "\n")


@pytest.mark.parametrize(
    ("source", "meant"),
    [
        (r"If a\<b and c>d", "If a&lt;b and c&gt;d"),
        ("If a<b, c>d", "If a&lt;b, c&gt;d"),
        (TABLE + "| set {0, 1} | 2 |", TABLE + r"| set \{0, 1\} | 2 |"),
        ("## The set {a, b}", r"## The set \{a, b\}"),
        (TABLE + "| P {Y=2} | 2 | <!-- mine -->", TABLE + r"| P \{Y=2\} | 2 |"),
        ("## The set {x: x > 0}", r"## The set \{x: x > 0\}"),
        ("## In C#\n\n#1 is best.", "<h2>In C#</h2>\n\n\\#1 is best."),
        ("1. a\n\n- b", "1. a\n\n<!-- -->\n\n- b"),
        ("- ```text\n  a\n  ```", "- \n\n    ```text\n    a\n    ```"),
        ('--8<-- "a.md" <!-- mine -->', '--8<-- "a.md"'),
        ("- a\n  - b\n- c", "- a\n    - b\n- c"),
        ("A <!-- mine --> b.\n\n<!-- mine\n\n```python\n```\n-->\n\n[//]: # (mine)", "A b."),
        ("Text.\n[//]: # (mine)", "Text."),
        ("1. a\n<!-- mine -->\n2. b", "1. a\n2. b"),
        ("$$\nx\n\ny\n$$", "$$\nx\ny\n$$"),
    ],
)
def test_a_slip_comes_out_as_it_was_meant(source, meant):
    assert html(written(source)) == html(meant)
    assert "mine" not in written(source)


@pytest.mark.parametrize(
    "source",
    [
        "```cython\ncdef int n\n```",
        "A sum $a\n+ b$, and $x^{{2}} + \\frac{{a}}{b}$, $5\\%$ and \\(\\frac{a}{b}\\).",
        "\\[\na_{i} < b\n\\]",
        "Summary\n=======\n\n1) One.\n\nText.\n\n2) Two, in C:\\users, of a[i][j].",
        "<ul>\n<li>a\n<li>b\n</ul>\n\n$x$ and <code>$HOME</code>, <a-b@c.org>",
        "<div>\n<script>if (a<b) {c}</script>\n</div>",
        "[a][r] and [b](<c).md>)\n[r]: b.md",
        "[a *b*] [r], [c]\n[r], ![d] [r], `[e] [r]` and [0, 1] [2, 3].\n\n[r]: b.md",
        "It is un*believ*able, a*typical*, the **k**th, 用SVM*不*行。",
        "$3$4, $0<x<1$2 and [a](b.md){data-x1=2}",
        "##Tight\n\n## Closed ##",
        "***Both***, **a *b* c**, *a **b** c*, 2 * 3, **输入：**数据，*甲*和*乙*。",
        'A [link *b*](a.md#x "It"), [another][r], <https://a.org> and `` `<b>` ``.\n\n[r]: b.md',
        "Two  \nlines<br>and <kbd>F</kbd> &copy; \\* \\_a\\_.\n{.small #here}",
        "a | b\n:-:|--:\n`x|y` | p\\|q\n$\\|w\\|$ |",
        "1. a\n2. b\n\n    More.\n\n    $$\n    x\n    $$\n\n3. c\n    - d\n    - e\n4. f",
        "> A quote.\n>\n> - a\n> - b\n\n---\n\n    code",
        "Title\n=====\n\n````markdown\n```python\n<!-- kept --> {{x}} $\n```\n````",
        '<div class="a">\n<p>One</p>\n</div>\n\n<script>\nif (a<b) {c}\n</script>',
    ],
)
def test_valid_markdown_comes_out_as_python_markdown_renders_it(source):
    assert html(written(source)) == html(source)


@pytest.mark.parametrize(
    ("tex", "filled"),
    [
        ("x^{{ n }} + {{ n }}", "x^{12} + 12"),
        (r"\frac{{ n }}{{ n }} \sqrt{{ n }}", r"\frac{12}{12} \sqrt{12}"),
        ("x_{1}{{ n:+d }}", "x_{1}+12"),
    ],
)
def test_a_value_is_one_argument_in_a_formula(tex, filled):
    chapter = parse("a.md", f"${tex}$\n")
    assert Writer(chapter, {"": {"n": "12", "n:+d": "+12"}}).blocks(chapter.blocks) == f"${filled}$"


def test_a_comment_is_no_part_of_an_address():
    chapter = parse(
        "a.md", '# A <!-- mine -->\n\n!!! theorem "Theorem (b<!-- mine -->)"\n\n    C.\n'
    )
    assert [block.anchor for block in chapter.blocks] == ["a", "theorem-b"]


def test_no_word_of_a_random_page_is_lost_and_no_comment_is_kept():
    marks = [*"<>*_`$|{}=.#[]()!&:", "</", "**", "- ", "1. ", "    ", "<b>", "</b>", "$$\n"]
    pieces = ["W"] * 14 + [" ", " ", "\n", "\n\n"] * 4 + [*marks, "<!-- mine -->", f"\n\n{TABLE}|"]
    rng, accepted = random.Random(0), 0
    renderer = markdown.Markdown(extensions=EXTENSIONS, extension_configs=SETTINGS)
    for _ in range(500):
        chosen = rng.choices(pieces, k=9)
        source = "".join(piece.replace("W", f"w{n}x") for n, piece in enumerate(chosen))
        with suppress(BookError):
            page = parse_fragment(renderer.reset().convert(written(source)))
            shown = page.text + "".join(link.url for link in page.links())
            assert all(word in shown for word in re.findall(r"w\dx", source)), source
            assert "mine" not in written(source) or page.select("code"), source
            accepted += 1
    assert accepted > 200


@pytest.mark.parametrize(("above", "below"), [("<div markdown>", "</div>"), ("<hr>", "")])
def test_a_cell_runs_right_under_a_tag(above, below):
    chapter = parse("a.md", f"{above}\n```python name=a\nx = 1\n```\n{below}\n")
    assert [(cell.line, cell.code) for cell in chapter.cells] == [(2, "x = 1")]


def test_a_cell_runs_wherever_it_stands():
    cell = "```python name={}\nif x:\n    y\n```"
    places = [("> ", "> ", "a"), ("1. ", "    ", "b"), ("!!! note\n\n    ", "    ", "c")]
    source = "\n\n".join(
        (first + "Text.\n" + rest + cell.format(name).replace("\n", f"\n{rest}"))
        for first, rest, name in places
    )
    chapter = parse("a.md", source + "\n\n{{ y }}\n")
    assert [(c.name, c.line, c.code) for c in chapter.cells] == [
        (name, line, "if x:\n    y") for name, line in [("a", 2), ("b", 8), ("c", 16)]
    ]
    assert [(value.after, value.line) for value in chapter.find(tree.Value)] == [("c", 21)]
