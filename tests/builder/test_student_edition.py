"""Every solution of a small book is marked with the word SECRET, or with the number 86421."""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from pypdf import PdfReader

from builder.chapter.errors import BookError
from builder.chapter.parse import parse
from builder.chapter.solutions import check_independent, without_solutions
from builder.chapter.tree import Node
from builder.editions.offline import write_offline
from builder.editions.pdf import write_pdf
from builder.site.student import is_student_edition

HOMEWORK = """
# Homework

```python name=start
import matplotlib.pyplot as plt

PUBLIC = 2
print("given", PUBLIC)
```

<!-- slide -->

!!! exercise "Exercise 1 (doubling)"

    PUBLIC question.

    ```python name=double stub
    def double(x):
        return 0
    ```

    ```python name=double-tests tests=double
    assert double(1) == 2, "double(1) == 2"
    ```

    ??? hint "Hint"

        PUBLIC hint.

    ??? solution "Solution"

        SECRET prose, and {{ 86420 + PUBLIC - 1 }}.

        ```terms
        SECRET term: A SECRET definition.
        ```

        $$
        \\text{SECRET} = 1 \\label{def:cited}
        $$

        ```python name=SECRET-cell solves=double
        def double(x):
            return 2 * x  # SECRET

        print("SECRET output", double(43210) + 1)
        plt.title("SECRET title")
        plt.show()
        ```

        ![SECRET alt](cell:SECRET-cell)
        SECRET caption.

        ![A scan](scan.svg)

        ```text
        SECRET fence
        ```

        !!! mistake "Common mistake: SECRET"

            SECRET box.

    PUBLIC afterword: {{ PUBLIC * 617 }}, by \\eqref{def:cited}.

$$
x = 2 \\label{def:later}
$$

!!! exercise "Exercise 2 (a teacher's own)"

    ```python name=triple stub
    triple = 0
    ```

    ```python name=triple-tests tests=triple
    assert triple == 3, "triple == 3"
    ```

    ```python name=bare solves=triple
    triple = 3  # SECRET
    ```

!!! solution

    SECRET, in an open box with no title.
"""
LABELS = "\n```labels\ngiven => 已知\ntriple => triple\nSECRET output => SECRET 输出\n"
LABELS += "SECRET title => SECRET 标题\n```\n"
HOME = "# Home\n\n[A step](course/homework.md#def-cited)\n\n<!-- mistakes -->\n"
MARKED = re.compile("secret|86421", re.I)


def contents(name, data):
    """Yield the name and text of a file, and of every file in it."""
    if name.endswith((".zip", ".whl")):
        with ZipFile(BytesIO(data)) as archive:
            for member in archive.namelist():
                yield from contents(f"{name}/{member}", archive.read(member))
    elif name.endswith(".pdf"):
        yield name, "\n".join(page.extract_text() for page in PdfReader(BytesIO(data)).pages)
    else:
        yield name, data.decode(errors="replace")


def leaks(site):
    """Name the marked files. Python's own library, which Pyodide brings, has secrets of its own."""
    files = [file for file in site.rglob("*") if file.is_file() and "pyodide" not in str(file)]
    texts = (t for f in files for t in contents(f.relative_to(site).as_posix(), f.read_bytes()))
    return {name for name, text in texts if MARKED.search(name + text)}


@pytest.fixture(scope="module")
def editions(shared_book, npm):
    """The full site, and then the student edition with the log of its build."""
    book = shared_book
    book.add_chinese()
    book.write("pyproject.toml", '[project]\nname = "slm-core"\nversion = "1"\n'
               '[tool.setuptools]\npackages = ["slm_core"]\n')  # fmt: skip
    book.write("README.md", "A library.")
    book.write("LICENSE", "A licence.")
    book.write("docs/index.md", HOME)
    book.write("docs/index.zh.md", HOME)
    book.write("docs/course/homework.md", HOMEWORK)
    twin = re.sub(r"(```python name=\S+).*?\n( *```\n)", r"\1\n\2", HOMEWORK, flags=re.S)
    book.write("docs/course/homework.zh.md", twin + LABELS)
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><!-- SECRET --></svg>'
    book.write("docs/course/scan.svg", svg)
    book.environment |= {"STUDENT_EDITION": "", "BOOK_EDITIONS": "true"}
    book.build("--strict", "--site-dir", "full")
    book.environment["STUDENT_EDITION"] = "1"
    return book.root / "full", book.root / "site", book.build("--strict")


def test_no_file_holds_anything_of_a_solution(editions):
    full, student, _ = editions
    for site in (full, student):
        write_offline(site, site / "downloads" / "book-offline.zip")
    found = "\n".join(leaks(full))
    for kind in [
        "homework/index.html",
        "zh/",
        ".ipynb",
        ".zip/",
        "figures/",
        "scan.svg",
        "search/",
    ]:
        assert kind in found
    assert not leaks(student)
    assert not list(student.glob("assets/figures/*"))


@pytest.mark.sweep
def test_no_pdf_does(editions, chromium):
    full, student, _ = editions
    for site in (full, student):
        for language in ("en", "zh"):
            write_pdf(site, language, site / "downloads" / f"book-{language}.pdf")
    pdfs = {file.relative_to(student).as_posix() for file in student.rglob("*.pdf")}
    assert len(pdfs) == 4  # the book and its one chapter, in each language
    assert pdfs <= leaks(full)
    assert not leaks(student)


@pytest.mark.parametrize("prefix", ["", "zh/"])
def test_all_else_stays_with_its_numbers(editions, prefix):
    html = (editions[1] / prefix / "course/homework/index.html").read_text(encoding="utf-8")
    kept = ["PUBLIC question", "PUBLIC hint", "afterword: 1234", 'id="cell-double-tests"']
    kept += ['<a href="#def-cited">(1)</a>', 'id="def-cited"', r"\tag{2}"]
    kept += ["已知 2", '"given":"已知"'] if prefix else ["given 2"]
    assert not [text for text in kept if text not in html]


def test_the_two_editions_share_one_run(editions):
    assert "Running the cells" not in editions[2]


@pytest.mark.sweep
def test_a_wrong_solution_still_stops_the_build(book):
    exercise = HOMEWORK[HOMEWORK.index('!!! exercise "Exercise 2') :]
    book.write("docs/index.md", "# Home\n\n" + exercise.replace("triple = 3", "triple = 4"))
    book.environment["STUDENT_EDITION"] = "1"
    assert "failed on the solution" in book.build(ok=False)


@pytest.mark.sweep
def test_a_solution_that_cannot_be_taken_out_stops_the_build(book):
    book.write("extra.md", '??? solution "Solution"\n\n    SECRET\n')
    book.write("docs/index.md", '# Home\n\n--8<-- "extra.md"\n')
    book.environment["STUDENT_EDITION"] = "1"
    assert "a solution in an included file" in book.build(ok=False)


SOLVED = "??? solution\n\n    ```python name=answer\n    import math\n    x = 1\n    ```\n\n"


def withheld(source):
    student = without_solutions(full := parse("a.md", source))
    check_independent(student, full)
    return student


@pytest.mark.parametrize(
    "use", ["It is {{ x:.1f }}.", "```python name=later\nprint(x)\n```", "![A](cell:answer)\nB"]
)
def test_nothing_that_stays_may_use_a_solution(use):
    with pytest.raises(BookError, match=r"a\.md:8: this uses the cell 'answer'"):
        withheld(SOLVED + use)


def test_a_solution_may_repeat_an_import():
    source = f"```python name=first\nimport math\n```\n\n{SOLVED}{{{{ math.pi:.2f }}}}"
    assert [cell.name for cell in withheld(source).cells] == ["first"]


def test_a_solution_is_left_out_of_a_list_or_a_quotation_too():
    source = "- Ask.\n\n    ??? solution\n\n        SECRET\n\n> ??? solution\n>\n>     SECRET\n"
    assert not [node for node in withheld(source).find(Node) if "SECRET" in node.text]


@pytest.mark.parametrize(("value", "on"), [("1", True), ("yes", True), ("0", False), ("", False)])
def test_the_setting(monkeypatch, value, on):
    monkeypatch.setenv("STUDENT_EDITION", value)
    assert is_student_edition() == on
