"""A cell with what it needs behaves as it does after all the earlier cells."""

import io
import random
from contextlib import redirect_stdout
from textwrap import dedent
from types import SimpleNamespace

import pytest

from builder.chapter.needs import needs, prelude


def cells(*codes, **options):
    return [
        SimpleNamespace(name=f"c{i}", code=dedent(code).strip(), options=options.get(f"c{i}", {}))
        for i, code in enumerate(codes)
    ]


def printed(*codes):
    """What the last of these prints."""
    namespace = {}
    for code in codes:
        with redirect_stdout(io.StringIO()) as text:
            exec(code, namespace)
    return text.getvalue()


NUMPY = "import numpy as np\n"
CASES = {
    "rebinding": ("a = 1\nb = a\na = 2", "print(a, b)"),
    "own rebinding": ("a = 1", "a = a + 1\nprint(a)"),
    "augmented": ("a = [1]\nb = 2", "a += [b]", "print(a)"),
    "append": ("a = []\nfor i in range(3):\n    a.append(i)\n    print(i)", "print(a)"),
    "item": ("a = {}\nk = 1\na[k] = 2\nprint(a)", "print(a)"),
    "argument": (NUMPY + "a = np.ones((2, 2))\nnp.fill_diagonal(a, 5)", "print(a)"),
    "out": (NUMPY + "a = np.ones(2)\nb = np.exp(a, out=a)", "print(a)"),
    "generator": (
        NUMPY + "g = np.random.default_rng(0)\na = g.random()\nb = g.random()",
        "print(b)",
    ),
    "generator in a function": (
        NUMPY + "g = np.random.default_rng(0)\ndef draw():\n    return g.random()",
        "a = draw()",
        "print(draw())",
    ),
    "shuffle": (NUMPY + "g = np.random.default_rng(0)\na = np.arange(9)\ng.shuffle(a)", "print(a)"),
    "global defined later": ("def f():\n    return k", "k = 1", "k = 2", "print(f())"),
    "global bound by the cell": ("def f():\n    return k\nk = 1", "print(f())\nk = 2\nprint(f())"),
    "global statement": ("n = 0\ndef up():\n    global n\n    n += 1\nm = up()", "print(n)"),
    "changed parameter": ("def grow(v):\n    v.append(1)\na = []\ngrow(a)", "print(a)"),
    "report": ("def show(v):\n    print(v)\na = [1]\nshow(a)", "show(a + a)"),
    "members": ("rows = [[], []]\nfor row in rows:\n    row.append(1)", "print(rows)"),
    "branch not taken": (
        "best = 0\nfor k in (1, 2):\n    if k > 5:\n        best = k",
        "print(best)",
    ),
    "default": ("k = 1\ndef f(a=k):\n    return a\nk = 2", "print(f())"),
    "lambda": ("fs = [lambda: k]", "k = 3", "print(fs[0]())"),
    "class": ("k = 2\nclass A:\n    def f(self):\n        return k\na = A()", "print(a.f())"),
    "one line": ("a = 1; b = 2", "print(b)"),
    "star": ("from math import *", "print(pi)"),
    "decorator": ("from functools import cache\n@cache\ndef f():\n    return 1", "print(f())"),
    "comprehension": ("x = [1, 2]", "print([x for x in x])"),
    "walrus": ("a = [b := i for i in range(3)]", "print(b)"),
    "file": (
        "from pathlib import Path\nPath('a.csv').write_text('1')",
        "with open('a.csv', 'a') as file:\n    print(2, file=file)",
        "NAME = 'a.csv'",
        "print(Path(NAME).read_text())",
    ),
}


@pytest.mark.parametrize("codes", CASES.values(), ids=CASES)
def test_a_script_prints_what_the_cell_prints_in_its_chapter(codes, tmp_path, monkeypatch):
    *earlier, code = codes
    monkeypatch.chdir(tmp_path)
    alone = printed(prelude(cells(*earlier), code) + code)
    assert alone == printed(*codes)


def test_random_programs_keep_their_results():
    forms = [
        "{a} = [{n}]",
        "{a} = {b} + {c}",
        "{a}.append(len({b}))",
        "{a}[0] = sum({b})",
        "{a} += [{n}]",
        "for i in range(2):\n    {a}.append(i + {b}[0])\n    print({c})",
        "def f():\n    return sum({a})",
        "def f():\n    {a}.append({n})\n    return {n}",
        "{a} = [f()]",
        "print({a})",
    ]
    for seed in range(300):
        rng = random.Random(seed)

        def line(rng=rng):
            names = dict(zip("abc", rng.choices("pqrs", k=3), strict=True))
            return rng.choice(forms).format(n=rng.randrange(9), **names)

        earlier = ["p = [1]\nq = [2]\nr = [3]\ns = [4]\ndef f():\n    return 0"]
        earlier += ["\n".join(line() for _ in range(3)) for _ in range(3)]
        code = "print(p, f())"
        assert printed(prelude(cells(*earlier), code), code) == printed(*earlier, code), seed


def test_a_script_holds_only_what_is_needed():
    earlier = cells(
        """
        import matplotlib.pyplot as plt
        import numpy as np
        from math import exp, log

        # The inputs
        x = np.arange(3)
        unused = exp(1)
        print(x)
        """,
        """
        for power in (1, 2):
            fig, ax = plt.subplots()
            ax.plot(x, x**power)
        def draw(ax, x):
            ax.plot(x)
        draw(ax, x)
        plt.plot(x)
        plt.show()
        """,
        "x.sort()",
        "assert x[0] == 0\nfor i in x:\n    pass",
        c2={"check": ""},
    )
    assert prelude(earlier, "print([log(i + 1) for i in x])") == (
        "import numpy as np\nfrom math import log\n\n# The inputs\nx = np.arange(3)\n\n"
    )
    assert prelude(earlier, "x = 1\nprint(x)") == ""


def test_a_setting_is_needed_with_its_module():
    earlier = cells(NUMPY + "np.set_printoptions(precision=2)")
    assert [need.reaches_out for need in needs(earlier, "print(np.ones(1) / 3)")] == [False, True]


def test_the_first_line_names_what_the_wheel_does_not_bring():
    earlier = cells("import pandas as pd\nimport sympy")
    first = prelude(earlier, "from sklearn import tree\nimport scipy\npd.Series()").split("\n")[0]
    assert first == "# Also needs: pip install pandas scikit-learn"


def test_a_module_of_the_pages_own_is_not_sought_on_pypi():
    code = "open('made.py', 'w').close()\nimport made, tools"
    assert prelude([], code, {"lib/tools.py": b"import sympy"}).endswith("pip install sympy\n\n")


def test_a_file_that_is_given_is_not_written():
    earlier = cells("table = make()\ntable.to_csv('a.csv')")
    assert len(needs(earlier, "read('a.csv')")) == 2
    assert needs(earlier, "read('a.csv')", files=["a.csv"]) == []


def test_a_cell_that_does_not_parse_is_needed_only_for_its_own_names():
    earlier = cells("a = 1", "b = (a")
    assert [need.cell for need in needs(earlier, "a")] == ["c0"]
    assert [need.cell for need in needs(earlier, "b")] == ["c1"]


def test_the_failing_line_of_a_cell_that_raises_is_left_out():
    earlier = cells("a = [1]\na.remove(2)", c0={"raises": "ValueError"})
    assert prelude(earlier, "print(a)") == "a = [1]\n\n"
