"""Code leads to the library's entries and back."""

import re
import subprocess
import sys
from doctest import ELLIPSIS, DocTestParser, DocTestRunner
from pathlib import Path
from textwrap import dedent
from types import SimpleNamespace

import griffe
import markdown
import pytest
from bs4 import BeautifulSoup
from turbohtml import parse_fragment

from builder.chapter.parse import parse
from builder.site.api import documented, with_imports
from builder.site.api_links import Linker
from builder.site.api_uses import first_uses

ROOT = Path(__file__).parents[2]
PACKAGES = sorted(
    page.stem for page in ROOT.glob("docs/reference/api/*.md") if "." not in page.stem
)


@pytest.fixture(scope="module")
def linker():
    names = [f"reference/api/{package}" for package in PACKAGES]
    pages = [SimpleNamespace(url=f"{n}/", file=SimpleNamespace(src_uri=f"{n}.md")) for n in names]
    return Linker(SimpleNamespace(root=ROOT, pages=pages))


@pytest.fixture(scope="module")
def library():
    return griffe.load("slm_core", search_paths=[ROOT], docstring_parser="numpy")


def cell(code, kind="cell"):
    return f"\n```{{.python .{kind}}}\n{code}\n```\n\n"


SVM = cell("from slm_core.method import SVM")
RIDGE = cell("from slm_core.algorithm import ridge")


@pytest.mark.parametrize(
    ("page", "linked"),
    [
        (SVM + cell("SVM().fit(X, y)  # SVM\nother.SVM, f(SVM=1), 'SVM'"), "SVM SVM"),
        (cell("from slm_core.method import (\n    SVM as S,  # HMM\n)\nS(), HMM"), "S S"),
        (cell("from slm_core import plot\nplot.TRAIN, ax.plot.TRAIN"), "TRAIN"),
        (SVM + cell("from mine import SVM\nSVM()"), "SVM"),
        (RIDGE + cell("ridge = 1") + cell("ridge") + "`ridge`", "ridge"),
        (RIDGE + cell("def ridge(): pass") + RIDGE, "ridge ridge"),
        (cell("squared_loss(1, 2)"), ""),
        (cell("def f(hinge_loss):\n    return hinge_loss + log_loss", "excerpt"), "log_loss"),
        ("`SVM(C=1)`, `ridge`, `slm_core.algorithm.smo`", "SVM(C=1) slm_core.algorithm.smo"),
        (RIDGE + "`ridge`", "ridge ridge"),
        ("scikit-learn's `LinearRegression`\n\n[`SVM`](x)\n\n## `SVM`", ""),
    ],
)
def test_a_name_is_linked_only_where_it_is_the_librarys(linker, page, linked):
    html = markdown.markdown(page, extensions=["attr_list", "pymdownx.superfences"])
    linker(root := parse_fragment(html), "a/b/")
    assert [link.text for link in root.select("a.api")] == linked.split()
    assert root.text == parse_fragment(html).text


def test_a_chapter_uses_what_it_calls_or_quotes(linker):
    blocks = [
        "python name=a\nfrom slm_core.method import HMM, SVM as S\nfrom slm_core import plot",
        "python name=b fold\nS(), plot.FIT",
        'python name=c\nS.fit, other.HMM, "HMM"  # HMM',
        "source slm_core/algorithm/_smo.py::smo",
        "source slm_core.model.Beta.pdf",
    ]
    chapter = parse("page.md", "".join(f"```{block}\n```\n" for block in blocks))
    assert first_uses(chapter, linker) == {
        "slm_core.method.SVM": "#cell-c",
        "slm_core.plot.FIT": "#cell-b",
        "slm_core.algorithm.smo": "",
        "slm_core.model.Beta": "",
    }


def test_every_public_name_has_a_page(linker, library):
    exported = {f"slm_core.{p}.{name}" for p in PACKAGES for name in library[p].exports}
    assert linker.pages.keys() == exported
    assert len({name.rpartition(".")[2] for name in exported}) == len(exported)


@pytest.mark.parametrize("package", PACKAGES)
def test_every_example_gives_its_output_in_an_empty_namespace(package, linker, library, capsys):
    public = {name.rpartition(".")[2]: name for name in linker.pages}
    runner = DocTestRunner(verbose=False, optionflags=ELLIPSIS)
    for entry in documented(library[package]):
        shown = ""
        for section in entry.docstring.parsed:
            for kind, text in section.value if section.kind == "examples" else []:
                if kind == "examples":
                    shown += with_imports(text, public, shown) + "\n"
        assert shown.count(">>>") >= entry.docstring.value.count(">>>")
        runner.run(DocTestParser().get_doctest(shown, {}, entry.path, None, 0))
    assert runner.tries
    assert not runner.failures, capsys.readouterr().out


LIBRARY = '''
    import numpy as np


    class _Base:
        def fit(self):
            return "inherited"


    class Mean(_Base):
        """The mean.

        Examples
        --------
        >>> Mean().of(np.ones(2))
        1.0
        """

        def of(self, x):
            """Return it."""
            return float(np.mean(x))
    '''
CHAPTER = """
    # Means

    ```python name=first
    from slm_core.method import Mean
    ```

    ```python name=second
    mean = Mean()
    ```
    """


@pytest.mark.sweep
def test_a_book_links_both_ways_and_notices_an_outdated_translation(book):
    languages = (
        "{locale: en, name: en, default: true}, {locale: zh, name: zh, theme: {language: zh}}"
    )
    templates = ROOT / "builder" / "site" / "api_templates"
    python = "{paths: [.], options: {docstring_style: numpy, show_source: false}}"
    book.configure(
        f"plugins: [i18n: {{reconfigure_material: false, languages: [{languages}]}}, "
        f"mkdocstrings: {{custom_templates: {templates}, handlers: {{python: {python}}}}}]"
    )
    exports = 'from slm_core.method._mean import Mean\n\n__all__ = ["Mean"]\n'
    book.write("slm_core/method/__init__.py", f'"""Methods."""\n{exports}')
    book.write("slm_core/method/_mean.py", LIBRARY)
    book.write("docs/index.md", "# Home\n")
    book.write("docs/part/means.md", CHAPTER)
    page = "# Method\n\n::: slm_core.method\n"
    labels = "Methods. => 方法。\nThe mean. => 均值。\nReturn it. => 返回均值。"
    book.write("docs/reference/api/method.md", page)
    book.write("docs/reference/api/method.zh.md", f"{page}\n```labels\n{labels}\n```\n")
    book.build("--strict")

    for prefix in ("", "zh/"):
        link = BeautifulSoup(book.html(f"{prefix}part/means"), "html.parser").select("a.api")[-1]
        assert link["href"] == "../../reference/api/method/#slm_core.method.Mean"
        entry = BeautifulSoup(book.html(f"{prefix}reference/api/method"), "html.parser").article
        (use,) = entry.select(".doc-uses a")
        assert (use["href"], use.text) == ("../../../part/means/#cell-second", "I-1\xa0Means")
        source = entry.select_one("details.doc-source:not([open]) code").text
        assert re.findall(r"(?:class|def) (\w+)", source) == ["Mean", "of", "fit"]
    assert all(word in entry.text for word in ("方法。", "均值。", "返回均值。", "示例", "源代码"))
    example = DocTestParser().get_examples(entry.select_one("code:has(.gp)").text)
    script = "".join(statement.source for statement in example)
    subprocess.run([sys.executable, "-c", script], cwd=book.root, check=True)

    book.write(
        "slm_core/method/_mean.py", LIBRARY.replace("it.", "one.").replace("inherited", "new")
    )
    book.write("docs/part/means.md", dedent(CHAPTER).replace("Mean()", "1"))
    log = book.build("--strict", ok=False)
    assert "slm_core.method.Mean.of needs the label `Return one. => …`" in log
    assert "method.zh.md:8: no docstring starts with 'Return it.'" in log
    entry = BeautifulSoup(book.html("reference/api/method"), "html.parser").article
    assert not entry.select(".doc-uses a")
    assert '"new"' in entry.select_one(".doc-source").text
