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
    "unnamed": ("```python\npass\n```", 3, "needs a name"),
    "twice": (cell("pass") + cell("pass"), 6, "name of its own"),
    "option": (cell("pass", "folded"), 3, "bad cell option"),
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
    "term": ("```terms\nrisk, the expected loss\n```", 4, "write a term as"),
    "unclosed": ("```python name=a\npass", 3, "not closed"),
}
USUAL = ["raises", "warns", "unknown-value", "unnamed", "accepted"]  # the others run in a sweep
WHILE_RENDERING = {
    "katex": ("Fine $x$.\n\nNot $\\fracc{1}{2}$.", 5, "Undefined control sequence"),
    "stray": ("Fine $x$.\n\nIt costs 5$ a day.", 5, "stray \\$"),
    "spaced": ("Let $ x $ be.", 3, "stray \\$"),
    "crowded": ("Before it\n$$\nx\n$$\nand after.", 4, "stray \\$"),
    "table": ("| a | b |\n|---|---|\n| size $|H|$ | 2 |", 5, "stray \\$"),
    "heading": ("## The size $d$", 3, "heading"),
    "tight-value": ("Fine.\n\nIt is {{x}}.", 5, "spaces inside its braces"),
    "link": ("Fine.\n\n[text](nowhere.md)", 5, "nowhere.md"),
    "anchor": ("Fine.\n\n[text](stray.md#nowhere)", 5, "#nowhere"),
    "own-anchor": ("Fine.\n\n[text](#nowhere)", 5, "#nowhere"),
    "reference": ("Fine.\n\nSee \\eqref{eq:none}.", 5, "eq:none"),
    "label": ("$$\nx \\label{eq:a}\n$$\n\n$$\ny \\label{eq:a}\n$$", 8, "used once"),
    "no-alt": (PLOT + "\n![](cell:a)\nCaption.", 8, "alt text"),
    "no-caption": (PLOT + "\n![A line](cell:a)", 8, "caption"),
    "unshown": (PLOT, 3, "never shown"),
    "no-figure": ("![A line](cell:a)\nCaption.", 3, "draws a figure"),
    "plain-image": ("Fine.\n\n![](https://example.com/a.png)", 5, "alt text"),
    "empty-box": ('!!! theorem "T"\n\nIf so,\n\n    $$\n    x\n    $$', 3, "box is empty"),
    "tight-box": ('!!! theorem "T"\nIf so,\n\n    $$\n    x\n    $$', 3, "box is empty"),
    "broken-box": ("!!! note\n\n    One.\n\nTwo.\n\n    Three $x$.", 9, "ends at 5"),
    "kind": ("!!! theorm\n\n    Text.", 3, "no kind of box"),
    "box-title": ("Fine.\n\n!!! theorem Markov's inequality", 5, "a box starts as in"),
    "footnote": ("Fine.\n\nA claim.[^1]\n\n[^1]: Its source.", 5, "footnotes"),
    "struck": ("Fine.\n\nIt is ~~wrong~~ right.", 5, "printed as it stands"),
    "no-table": ("Sizes:\n| a | b |\n|---|---|\n| 1 | 2 |", 5, "table is not one"),
    "absolute": ("Fine.\n\n[text](/stray/)", 5, "no file of the book"),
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
    return failed_build(shared_book, WHILE_RENDERING)


@pytest.mark.parametrize("name", [n if n in USUAL else in_sweeps(n) for n in WHILE_RUNNING])
def test_a_faulty_cell_or_value(running_log, name):
    _, line, message = WHILE_RUNNING[name]
    assert re.search(f"docs/{name}.md:{line}: .*{message}", running_log), running_log


@pytest.mark.parametrize("name", WHILE_RENDERING)
def test_a_faulty_page(npm, rendering_log, name):
    _, line, message = WHILE_RENDERING[name]
    assert re.search(f"docs/{name}.md:{line}: .*{message}", rendering_log), rendering_log


def test_two_pages_cannot_share_a_notebook(book):
    for name in ["pyproject.toml", "README.md", "LICENSE"]:
        book.write(name, (ROOT / name).read_text(encoding="utf-8"))
    for name in ["docs/methods/svm.md", "docs/extra/svm.md"]:
        book.write(name, "# SVM")
    assert "has the notebook svm.ipynb too" in book.build(ok=False)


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
