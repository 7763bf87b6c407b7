"""Each fault fails the build, with its file and line. Every page starts with two lines of title."""

import re

import pytest

from builder.npm import ROOT
from tests.conftest import in_sweeps


def cell(code, options=""):
    return f"```python name=a {options}\n{code}\n```\n"


def exercise(stub, solution):
    tests = "```python name=b tests=a\nassert x == 1, 'x is 1'\n```\n"
    return cell(stub, "stub") + tests + f"```python name=c solves=a\n{solution}\n```\n"


def wrong(rows, stub="a"):
    """The rows start at line 14."""
    return exercise("x = 0", "y = 1\nx = y") + f"```wrong {stub}\n{rows}\n```\n"


PLOT = cell("import matplotlib.pyplot as plt\nplt.plot([0, 1]); plt.show()")

WHILE_RUNNING = {
    "raises": (cell("x = 1\nx / 0"), 5, "ZeroDivisionError"),
    "nested": ("!!! note\n\n    ```python name=a\n    assert 0\n    ```\n", 6, "AssertionError"),
    "syntax": (cell("x = = 1"), 4, "SyntaxError"),
    "warns": (cell("import numpy\nnumpy.log(0)"), 3, "undeclared warning: RuntimeWarning"),
    "stderr": (cell("import sys\nprint('oh', file=sys.stderr)"), 3, "standard error: oh"),
    "slow": (cell("while True: pass", "timeout=1"), 3, "overran its 1 s"),
    "dies": (cell("import os\nos._exit(1)"), 3, "killed its kernel"),
    "no-warning": (cell("pass", "warns=UserWarning"), 3, "no such warning"),
    "no-error": (cell("pass", "raises=ValueError"), 3, "no such error"),
    "other-error": (cell("{}[0]", "raises=ValueError"), 3, "raised KeyError"),
    "unknown-value": (cell("x = 1") + "\nText\nand ${{ y }}$.", 8, "NameError"),
    "early-value": ("{{ x }}\n\n" + cell("x = 1"), 3, "NameError"),
    "bare-float": ("{{ 1 / 3 }}", 3, "needs a format"),
    "ragged": (cell("print('a  b\\n1  2  3  4')", "table"), 3, "two spaces or more"),
    "lone-stub": (cell("pass", "stub"), 3, "three cells"),
    "solved-stub": (exercise("x = 1", "x = 1"), 6, "passes before the exercise is solved"),
    "wrong-solution": (exercise("x = 0", "x = 2"), 7, "failed on the solution .* x is 1"),
    "accepted": (wrong("y = 1 => y = 2\ny = 1 => y = 2\n& x = y => x = y / 2"), 15, "passes the"),
    "mistyped": (wrong("x = y => x = z"), 14, "does not run.* NameError"),
    "garbled": (wrong("x = y => x = = y"), 14, "does not run.* SyntaxError"),
    "not-there": (wrong("z => y"), 14, "has 'z' 0 times"),
    "ambiguous": (wrong("y => 2"), 14, "has 'y' 2 times"),
    "no-arrow": (wrong("x = 2"), 14, "write a wrong answer as"),
    "no-stub": (wrong("1 => 2", "c"), 13, "no exercise has the stub 'c'"),
}
USUAL = ["raises", "warns", "unknown-value", "accepted"]  # the others run in a sweep
WHILE_RENDERING = {
    "katex": ("Fine $x$.\n\nNot $\\fracc{1}{2}$.", 5, "Undefined control sequence"),
    "link": ("Fine.\n\n[text](nowhere.md)", 5, "nowhere.md"),
    "anchor": ("Fine.\n\n[text](katex.md#nowhere)", 5, "#nowhere"),
    "own-anchor": ("Fine.\n\n[text](#nowhere)", 5, "#nowhere"),
    "slip": ("Fine.\n\nIf a<b and c>d", 5, "would vanish"),
    "included": ('Fine.\n\n--8<-- "slm_core/note.md"', 5, "in what this includes, stray"),
    "included-nothing": ("Fine.\n\n--8<-- slm_core/note.md", 5, "no file is named"),
    "included-cell": ('--8<-- "slm_core/cell.md"', 3, "a cell would never run"),
    "notebook": ("Fine.\n\n[text](../notebooks/none.ipynb)", 5, "no file of the book"),
    "download": ("Fine.\n\n[text](../downloads/book-en.pdf)", 5, "no file of the book"),
    "no-alt": (PLOT + "\n![](cell:a)\nCaption.", 8, "alt text"),
    "no-caption": (PLOT + "\n![A line](cell:a)", 8, "caption"),
    "unshown": (PLOT, 3, "never shown"),
    "no-figure": ("![A line](cell:a)\nCaption.", 3, "draws a figure"),
    "absolute": ("Fine.\n\n[text](/link/)", 5, "no file of the book"),
    "excerpt": ("```source slm_core/__init__.py::question\n```", 3, "does not define"),
}


def failed_build(book, cases):
    for page in book.root.glob("docs/*.md"):
        page.unlink()
    for name, (text, _, _) in cases.items():
        book.write(f"docs/{name}.md", f"# Title\n\n{text}\n")
    return book.build("-q", ok=False)  # neither --strict nor a visible warning is needed


@pytest.fixture(scope="module")
def running_log(shared_book, request):
    names = WHILE_RUNNING if request.config.option.sweeps else USUAL
    return failed_build(shared_book, {name: WHILE_RUNNING[name] for name in names})


@pytest.fixture(scope="module")
def rendering_log(shared_book):
    shared_book.write("slm_core/note.md", "It costs 5$.")
    shared_book.write("slm_core/cell.md", cell("assert 0", "check"))
    return failed_build(shared_book, WHILE_RENDERING)


@pytest.mark.parametrize("name", [n if n in USUAL else in_sweeps(n) for n in WHILE_RUNNING])
def test_a_faulty_cell_or_value(running_log, name):
    _, line, message = WHILE_RUNNING[name]
    assert re.search(f"docs/{name}.md:{line}: .*{message}", running_log), running_log


@pytest.mark.parametrize("name", WHILE_RENDERING)
def test_a_faulty_page(npm, rendering_log, name):
    _, line, message = WHILE_RENDERING[name]
    assert re.search(f"docs/{name}.md:{line}: .*{message}", rendering_log), rendering_log


@pytest.mark.sweep
def test_two_pages_cannot_share_a_notebook(book):
    for name in ["pyproject.toml", "README.md", "LICENSE"]:
        book.write(name, (ROOT / name).read_text(encoding="utf-8"))
    for name in ["docs/methods/svm.md", "docs/extra/svm.md"]:
        book.write(name, "# SVM")
    assert "has the notebook svm.ipynb too" in book.build(ok=False)


@pytest.mark.sweep
def test_the_authors_own_settings_change_no_output(book):
    settings = "c.Exporter.preprocessors = ['nbconvert.preprocessors.ClearOutputPreprocessor']\n"
    settings += "c.ClearOutputPreprocessor.enabled = True\nc.NotebookClient.allow_errors = True"
    book.write("jupyter/jupyter_nbconvert_config.py", settings)
    book.write("matplotlibrc", "lines.marker: x")
    book.environment["JUPYTER_CONFIG_DIR"] = str(book.root / "jupyter")
    book.environment["MATPLOTLIBRC"] = str(book.root / "matplotlibrc")
    code = "import matplotlib\nprint(6 * 7, matplotlib.rcParams['lines.marker'])"
    book.write("docs/index.md", cell(code))
    book.build("--strict")
    assert "42 None" in book.html()
