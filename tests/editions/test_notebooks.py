"""The notebooks, read and run as a reader would: away from the checkout."""

import os
import re
import subprocess
import sys
from base64 import b64decode
from collections import defaultdict
from itertools import pairwise
from urllib.parse import unquote
from zipfile import ZipFile

import nbformat
import pytest
import turbohtml
from markdown_it import MarkdownIt
from nbclient import NotebookClient

from builder.chapter.answers import expression
from builder.chapter.labels import Translator
from builder.chapter.needs import needs
from builder.chapter.parse import parse
from builder.chapter.tree import Value
from builder.editions.notebooks.cells import as_file, notebook, words_in
from builder.editions.notebooks.install import settings
from builder.editions.notebooks.markdown import Converter
from builder.editions.notebooks.verdict import verdict_cell
from builder.execution.plan import Results
from builder.site.pictures import compact
from tests.conftest import ROOT

COURSE = [
    path
    for path in sorted(ROOT.glob("docs/*/*.md"))
    if path.parent.name != "reference" and not path.name.endswith(".zh.md")
]
FORMULA = r"(?s)\$\$.+?\$\$|\$[^$\n]+\$"
EXERCISE = """\
!!! exercise "Exercise 1"

    ```python name=double stub
    def double(x):
        return ...
    ```

    ```python name=double-tests tests=double
    from slm_core.exercises import expect

    expect(double, 3, gives=6, hint="twice")
    assert double(2) == 4, f"twice {2} is {4:.1f}"
    ```

    ??? solution "Solution"

        ```python name=double-solution solves=double
        def double(x):
            return 2 * x
        ```

        ```wrong double
        2 * x => x * x
        ```

        ```python name=double-check check
        assert double(3) == 6
        ```

```python name=last raises=ZeroDivisionError
1 / 0
```
"""


@pytest.fixture(scope="module")
def notebooks(site):
    return {path: nbformat.read(path, 4) for path in sorted(site.glob("notebooks/*.ipynb"))}


def cells(notebook, kind):
    return [cell for cell in notebook.cells if cell.cell_type == kind]


def outputs(notebook):
    return [output for cell in cells(notebook, "code") for output in cell.outputs]


def figures(notebook):
    return [o for o in outputs(notebook) if "image/" in str(o.get("data"))[:99]]


def tables(notebook):
    shown = (o.get("data", {}).get("text/html", "") for o in outputs(notebook))
    return [html for html in shown if html.startswith("<table>")]


def drawing(figure):
    """JupyterLab would show an output of the type image/svg+xml only as its plain text."""
    image = turbohtml.parse(figure.data["text/html"]).select_one("img")
    assert image.attr("alt")
    return b64decode(image.attr("src").removeprefix("data:image/svg+xml;base64,")).decode()


class MadeUp(dict):
    """A number for each expression, whatever its format, so that computed choices differ."""

    def __missing__(self, text):
        code = re.sub(r"^float\((.*)\):\.17g$", r"\1", text)
        code = expression(Value(1, code)) if code == text else code
        return self.setdefault(("number", code), str(len(self)))


def made_of(source, language="en"):
    values = MadeUp()
    chapter, results = parse("a.md", source), Results({}, defaultdict(lambda: values))
    convert = Converter("a.md", chapter, results, {})
    return nbformat.reads(as_file(notebook(convert, results, ROOT, words_in(language), "")), 4)


def test_a_notebook_has_the_code_and_outputs_of_its_page(site, addresses, notebooks, subtests):
    seen = set()
    for address in addresses:
        html = (site / address / "index.html").read_text(encoding="utf-8")
        if not (link := re.search(r'<a class="notebook" href="([^"]*)', html)):
            continue
        seen.add(path := (site / address / link[1]).resolve())
        page = turbohtml.parse(html).select_one("article")
        sources = [c.source.removeprefix("%%table").strip() for c in cells(notebooks[path], "code")]
        texts = [o.get("text", "").strip() for o in outputs(notebooks[path])]
        drawings = {compact(drawing(o))[-3000:] for o in figures(notebooks[path])}
        with subtests.test(address):
            for block in page.select("div.cell:not(.check *, .solution *)"):
                assert block.select_one("code").text.strip() in sources
            for block in page.select(".highlight.output:not(.solution *)"):
                assert block.select_one("code").text.strip() in texts
            for image in page.select("img.plot"):
                assert (site / address / image.attr("src")).read_text("utf-8")[-3000:] in drawings
            found = [turbohtml.parse(table).text for table in tables(notebooks[path])]
            for table in page.select(".output.table:not(.solution *)"):
                assert "".join(cell.text for cell in table.select("th, td")) in found
    assert seen == set(notebooks) != set()


def test_each_frame_follows_its_label(site, notebooks):
    shown = outputs(notebooks[site / "notebooks/overfitting.ipynb"])
    labelled = [a.text for a, b in pairwise(shown) if "text" in a and "data" in b]
    assert {f"M = {M}\n" for M in range(10)} <= set(labelled)


def test_the_text_shows_no_markup(notebooks, subtests):
    raw = r"!!!|\?\?\?|\{\{ |\\label|\\eqref|\(cell:|\.md[)#]|\{#|^ +\$\$|^> .*\$\$$\n> (?!>*$)"
    for path, book in notebooks.items():
        with subtests.test(path.name):
            nbformat.validate(book)
            text = "\n\n".join(cell.source for cell in cells(book, "markdown"))
            assert not re.findall(raw, text, re.M)
            for target in re.findall(r"\]\(([^)\s]+\.ipynb|#[^)\s]+)\)", text):
                assert f'id="{target[1:]}"' in text or path.with_name(target) in notebooks
            html = MarkdownIt().render(re.sub(FORMULA, "x", text))
            assert not re.findall(r".{,20}\*\*.{,20}", re.sub("(?s)<code.*?</code>", "", html))


def test_markdown_inside_html_becomes_html():
    text = made_of('<div>**a** `b`</div>\n\n??? hint "On *c*"\n\n    *d*').cells[-1].source
    assert "<div><strong>a</strong> <code>b</code></div>" in text
    assert "<summary>On <em>c</em></summary>" in text and "*d*" in text


def test_chinese_emphasis_becomes_html_and_code_and_formulas_stay():
    text = made_of(
        "**输入：**数据 $f^*$ 与 $g^*$，`a**b**c`，*“重点”*，**$f^*$ 的值**。", "zh"
    ).cells[-1]
    assert text.source.endswith(
        "<strong>输入：</strong>数据 $f^*$ 与 $g^*$，`a**b**c`，"
        "<em>“重点”</em>，<strong>$f^*$ 的值</strong>。"
    )


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("...", "Not yet: twice\nInput: double(3)\nReturned: ...\nExpected: 6"),
        ("x + 3", "Not yet: twice 2 is 4.0"),
        ("x + x + 0.0", "All cases pass."),
    ],
)
def test_run_all_passes_an_exercise_and_keeps_the_readers_answer(answer, verdict, capsys):
    book, names = made_of(EXERCISE), {}
    for cell in cells(book, "code"):
        exec(cell.source.replace("...", answer), names)
    assert capsys.readouterr().out == f"{verdict}\nZeroDivisionError: division by zero\n"
    assert repr(names["double"](2)) == repr(eval(answer, {"x": 2}))
    assert "return 2 * x" in book.cells[-1].source
    assert "x * x" not in str(book)


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("x", "还不对：两倍\n输入：double(3)\n返回：3\n应为：6\n"),
        ("{}['k']", "还不对：代码抛出了 KeyError\n输入：double(3)\n异常：KeyError: 'k'\n应为：6\n"),
        ("x + 3", "还不对：4.0 是 2 的两倍\n"),
        ("{3: 6}[x]", "还不对：代码抛出了 KeyError: 2\n"),
    ],
)
def test_the_verdict_is_in_the_notebooks_language(answer, verdict, capsys):
    translate = Translator({"twice": "两倍", "twice {} is {}": "{1} 是 {0} 的两倍"})
    code = verdict_cell(parse("a.md", EXERCISE).cells[1].code, translate, "zh")
    exec(f"def double(x): return {answer}\n{code}", {})
    assert capsys.readouterr().out == verdict


@pytest.mark.parametrize("suffix", ["", ".zh"])
def test_the_zip_sorts_in_course_order_and_its_links_lead_to_its_files(site, notebooks, suffix):
    nav = re.findall(r"- (?!reference)(\w+)/([\w-]+)\.md", (ROOT / "mkdocs.yml").read_text("utf-8"))
    course = [f"{part if stem == 'index' else stem}{suffix}.ipynb" for part, stem in nav]
    (wheel,) = site.glob("downloads/*.whl")
    with ZipFile(site / f"downloads/notebooks-{suffix[1:] or 'en'}.zip") as archive:
        *names, last = (name.removeprefix("notebooks/") for name in sorted(archive.namelist()))
        text = "".join(archive.read(f"notebooks/{name}").decode() for name in names)
    assert last == wheel.name
    expected = [name for name in course if site / "notebooks" / name in notebooks]
    assert [name.split("-", 2)[2] for name in names] == expected
    assert set(re.findall(r"\]\(([^)\s]+\.ipynb)\)", text)) <= set(names)
    assert "write_bytes(b64decode" not in text


@pytest.mark.sweep
def test_a_published_notebook_installs_from_the_site(published, public_address):
    first = nbformat.read(published / "notebooks/bernoulli.ipynb", 4).cells[0].source
    current, old = sorted(published.glob("downloads/*.whl"), key=lambda path: "+" not in path.name)
    names = {}
    exec(first.partition("%pip")[0], names)
    assert names["wheel"] == f"--requirement={public_address}downloads/requirements.txt"
    listed = (published / "downloads/requirements.txt").read_text("utf-8")
    assert unquote(listed) == f"{public_address}downloads/{current.name}\n"
    assert old.name == "slm_core-0.1.0-py3-none-any.whl"


@pytest.mark.sweep
def test_run_all_works_for_one_notebook_in_a_bare_jupyter(site, tmp_path):
    def run(*command):
        clean = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "JUPYTER"))}
        clean["PIP_COMPILE"] = "false"  # which would double the time
        clean["PATH"] = os.pathsep.join([str(tmp_path / "venv/bin"), os.environ["PATH"]])
        subprocess.run(command, cwd=tmp_path, env=clean, check=True)

    stored = nbformat.read(site / "notebooks/overfitting.ipynb", 4)
    nbformat.write(stored, tmp_path / "mine.ipynb")
    run(sys.executable, "-m", "venv", "venv")
    run("venv/bin/python", "-m", "pip", "install", "--quiet", "nbclient", "ipykernel")
    run("venv/bin/jupyter-execute", "--inplace", "mine.ipynb")
    ran = nbformat.read(tmp_path / "mine.ipynb", 4)
    assert list(tmp_path.glob("venv/lib/*/site-packages/slm_core"))
    assert sum("image/png" in figure.data for figure in figures(ran)) == len(figures(stored))
    assert [t.count("<td>") for t in tables(ran)] == [t.count("<td>") for t in tables(stored)]
    # A kernel may send a line in pieces, which Jupyter shows as one.
    shown = "".join(output.get("text", "[figure]") for output in outputs(ran))
    assert "".join(f"M = {M}\n[figure]" for M in range(10)) in shown


@pytest.mark.sweep
@pytest.mark.parametrize("page", COURSE, ids=lambda page: page.stem)
def test_each_cell_of_a_notebook_follows_the_statements_that_it_did_in_the_build(page):
    """So it runs as it did there, though solutions are moved or left out."""
    chapter = parse(page.name, page.read_text("utf-8"))
    ran = []
    for shown in cells(made_of(chapter.source), "code"):
        if not shown.id.startswith(("cell-", "tests-")):
            continue
        compile(shown.source.removeprefix("%%table"), page.name, "exec")
        ran.append(next(c for c in chapter.cells if c not in ran and holds(shown.source, c.code)))
    assert len(ran) > len(chapter.cells) / 2
    for index, cell in enumerate(ran):
        built = chapter.cells[: chapter.cells.index(cell)]
        assert needed(ran[:index], cell) == needed(built, cell), cell.name


def holds(source, code):
    """Say whether a notebook's cell is this code, perhaps within a `try` or a `with`."""
    code = code.removeprefix("from slm_core.exercises import expect")
    return "".join(code.split()) in "".join(source.split())


def needed(earlier, cell):
    found = needs(earlier, cell.code)
    imported = {name for need in found if need.is_import for name in re.findall(r"\w+", need.code)}
    return imported, [need for need in found if not need.is_import]


QUESTIONS = """\
!!! question "Question (a coin)"

    - [ ] One.

        Too *few*.

    - [x] Two.

        Both $x$.

    - [x] Three.

!!! exercise "Exercise 1"

    - [=] {{ 1 - 1:.1f }} ± 0.5

        Nothing is left.
"""


@pytest.mark.sweep
def test_an_answer_in_jupyter_gets_its_own_explanation_and_no_other(monkeypatch, tmp_path):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    attempts = {
        ("question-a-coin", ""): "",
        ("question-a-coin", "a"): "**Not yet.**\n\n**A.** Too *few*.",
        ("question-a-coin", "B"): "**Right so far, but there is more.**\n\n**B.** Both $x$.",
        ("question-a-coin", "\n(C) and (B)"): "**Right.**\n\n**B.** Both $x$.",
        ("question-a-coin", "D"): "That is not a choice. Write only letters, from A, B, C.",
        ("exercise-1", "−1/2"): "**Right.**\n\n0\n\nNothing is left.",
        ("exercise-1", "0.51"): "**Not yet.**",
        ("exercise-1", "print(0)"): "That is not a number. Write it as 0.25, 1/4 or 2.5e-1.",
    }
    book = made_of(QUESTIONS)
    *asking, _, choices, number = (cell.source for cell in book.cells)
    assert "few" not in str(asking) and "few" in choices and "Nothing is left" in number
    sources = {cell.id: cell.source for cell in book.cells}
    typed = [sources["questions"], *(sources[name] + text for name, text in attempts)]
    book.cells = list(map(nbformat.v4.new_code_cell, typed))
    NotebookClient(book).execute()
    replies = ["".join(o.data["text/markdown"] for o in cell.outputs) for cell in book.cells[1:]]
    assert replies == list(attempts.values())


def test_a_table_stays_one_when_its_cell_runs_in_jupyter(monkeypatch, tmp_path):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    book = made_of('```python name=t table\nrows = 2\nprint("a  b\\n1  <i>")\n```')
    book.cells[0].source = settings({})
    edited = ['%%table\nprint("no table", rows)', '%%table\nprint("so far")\n1 / 0']
    book.cells += map(nbformat.v4.new_code_cell, edited)
    NotebookClient(book, allow_errors=True).execute()
    table, text, (before, error) = (cell.outputs for cell in book.cells[-3:])
    entries = turbohtml.parse(table[0].data["text/html"]).select("th, td")
    assert [entry.text for entry in entries] == ["a", "b", "1", "<i>"]
    assert (text[0].data, before.data) == ({"text/plain": "no table 2"}, {"text/plain": "so far"})
    assert error.ename == "ZeroDivisionError"
