import json

import pytest
from bs4 import BeautifulSoup

PAGE = r"""
# Title

```python name=first
x, text = -1234.5, "<b>*a*</b> $1 [b](c) `d` | {{ e }}"
print(text)
print('```\n--8<-- "mkdocs.yml"')
x
```

<div id="here"></div>

Is {{ x:,.1f }}, ${{ x:,.1f }}$, $\frac{{{ 0.25:.0% }}}{2}$, {{ x:.1e }}, {{ -1e-9:.2f }}.

Says {{ text }} for \$2, not `{{ x }}`.

<table markdown id="by-hand">
    <tr><td>$a$</td><td>**b**</td></tr>

    <tr><td>[c](#here)</td><td>d</td></tr>
</table>

<details id="folded">
<summary>Of $e$</summary>

$$
f
$$

</details>

--8<-- "part.md"

!!! exercise

    ??? solution

        ```python name=second fold start="b"
        import matplotlib.pyplot as plt
        x = 7
        for label in ["<a>", "b"]:
            plt.subplots(label=label, figsize=(3, 2))[1].set_title(label)
        plt.show()
        ```

        ![Two "frames"](cell:second "Knob")
        Now {{ x }},
        by \eqref{eq:two}.

        $$
        a \label{def:one}
        $$

$$
b \label{eq:two}
$$

```python name=warned warns=UserWarning
import warnings
warnings.warn("mind")
```

```python name=failed raises=KeyError
{}["key"]
```

```python name=skipped norun
never()
```

```source slm_core/__init__.py::answer
```

```terms
expected risk | risk: The mean loss.
```

!!! theorem "Theorem (Markov's inequality)"

    ```python name=grid table
    print("      error  <i>")
    print("M = 1  -0.5  a|b")
    ```

!!! example "Li Hang's Example 2.1 (three points)"

    ```python name=audit check
    assert 1 < 2, "one is less than two"
    ```
"""


@pytest.fixture(scope="module")
def page(shared_book):
    shared_book.write("docs/part/page.md", PAGE)
    shared_book.write("part.md", "#1 is the event\n{Y=2}")
    shared_book.build("--strict")
    return BeautifulSoup(shared_book.html("part/page"), "html.parser").article


def test_outputs_are_what_a_script_would_show(page):
    assert [block.text.strip() for block in page.select(".output.highlight")] == [
        '<b>*a*</b> $1 [b](c) `d` | {{ e }}\n```\n--8<-- "mkdocs.yml"',
        "UserWarning: mind",
        "KeyError: 'key'",
    ]


def test_numbers_suit_prose_and_formulas(page):
    assert page.select_one("#here + p").text == (
        r"Is −1,234.5, \(-1{,}234.5\), \(\frac{25\%}{2}\), \(-1.2\times10^{3}\), 0.00."
    )


def test_computed_text_stays_text(page):
    paragraph = page.select_one("#here + p + p")
    assert paragraph.text == "Says <b>*a*</b> $1 [b](c) `d` | {{ e }} for $2, not {{ x }}."
    assert not paragraph.select("b, em, a, .arithmatex")


def test_frames_in_a_box_become_a_slider_with_a_caption(shared_book, page):
    figure = page.select_one(".exercise .solution figure")
    frames = json.loads(figure.input["data-frames"])
    assert [label for label, _ in frames] == ["<a>", "b"]
    assert (figure.img["src"], figure.input["value"]) == (frames[1][1], "1")
    assert [figure.img[key] for key in ("alt", "width", "height")] == ['Two "frames"', "300", "200"]
    assert figure.figcaption.text.split() == ["Figure", "1.", "Now", "7,", "by", "(2).¶"]
    for _, url in frames:
        assert "<svg" in (shared_book.root / "site/part/page" / url).read_text()


def test_equations_are_numbered_in_order_and_linked(page):
    assert page.figcaption.a["href"] == "#eq-two"
    assert r"a \tag{1}" in page.select_one("#def-one").find_next("div").text
    assert r"b \tag{2}" in page.select_one("#eq-two").find_next("div").text


def test_an_excerpt_is_the_source_less_its_docstring(page):
    assert page.select_one(".excerpt").text.strip().endswith("def answer():\n    return 41")


def test_boxes_figures_and_terms_have_addresses(page):
    for anchor in ["theorem-markovs-inequality", "li-hang-example-2-1", "figure-second"]:
        assert page.select_one(f"#{anchor} a.headerlink")["href"] == f"#{anchor}"
    assert page.select_one("#term-expected-risk").find_next("div")["class"][1] == "theorem"


def test_a_table_is_a_table_and_its_text_stays_text(page):
    rows = page.select("[data-output=grid] tr")
    assert [[cell.text for cell in row.select("th, td")] for row in rows] == [
        ["", "error", "<i>"],
        ["M = 1", "-0.5", "a|b"],
    ]


def test_markdown_is_read_inside_html(page):
    entries = page.select("#by-hand td")
    assert [[part.name for part in td] for td in entries] == [["span"], ["strong"], ["a"], [None]]
    assert [part.name for part in page.select("#folded .arithmatex")] == ["span", "div"]


def test_an_included_file_is_read_as_the_page_is(page):
    assert page.select_one("#folded + p").text == "#1 is the event\n{Y=2}"


def test_a_check_is_folded(page):
    assert page.select_one("details.check:not([open]) #cell-audit")
