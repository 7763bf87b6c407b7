"""Notebooks and pasted code, run where a reader would run them: away from the checkout."""

import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import nbformat
import pytest
from bs4 import BeautifulSoup


def run(*command, **options):
    """Return what the command wrote if it failed, and otherwise nothing."""
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "JUPYTER"))}
    environment |= {"MPLBACKEND": "agg", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, **options)
    return (done.stdout + done.stderr)[-3000:] or "failed" if done.returncode else ""


@pytest.fixture(scope="module")
def articles(site, addresses):
    pages = {address: (site / address / "index.html").read_bytes() for address in addresses}
    return {address: BeautifulSoup(html, "html.parser").article for address, html in pages.items()}


@pytest.fixture(scope="module")
def notebooks(site):
    return {path: nbformat.read(path, 4) for path in sorted(site.glob("notebooks/*.ipynb"))}


def needs(notebook):
    """Return what the notebook's first cell says to install, the wheel first."""
    return tuple(shlex.split(re.search("pip install (.*)", notebook.cells[0].source)[1]))


def cells(notebook, kind):
    return [cell.source for cell in notebook.cells if cell.cell_type == kind]


@pytest.fixture(scope="module")
def environments(site, notebooks, tmp_path_factory):
    """The bin folder of a new environment for each different list of needs."""
    folders = {}
    for wheel, *others in {needs(notebook) for notebook in notebooks.values()}:
        folder = tmp_path_factory.mktemp("reader")
        assert not run(sys.executable, "-m", "venv", "--without-pip", folder)
        pip = [sys.executable, "-m", "pip", "--python", folder, "install"]
        served = site / "downloads" / wheel.rpartition("/")[2]
        assert not run(*pip, "nbclient", "ipykernel", served, *others)
        folders[wheel, *others] = folder / "bin"
    return folders


def pasted(article, selector="div.cell"):
    return "\n".join(block.code.text for block in article.select(selector))


def test_every_chapter_offers_a_notebook_with_its_code(site, articles, notebooks):
    chapters = {a: page for a, page in articles.items() if a not in ("", "zh/") and pasted(page)}
    assert chapters
    for address, article in chapters.items():
        if "reference/" not in address:
            path = (site / address / article.select_one("a.notebook")["href"]).resolve()
            shown = [block.code.text.strip() for block in article.select("div.cell, div.raises")]
            assert [code.strip() for code in cells(notebooks[path], "code")] == shown


def test_notebooks_hold_no_syntax_of_the_site(notebooks, subtests):
    raw = r"!!!|\?\?\?|\{\{ |\\label|\\eqref|\(cell:|\.md[)#]|\{#|^ +\$\$|^> .*\$\$$\n> (?!>*$)"
    for path, notebook in notebooks.items():
        with subtests.test(path.name):
            nbformat.validate(notebook)
            text = "\n\n".join(cells(notebook, "markdown"))
            assert not re.findall(raw, text, re.M)
            for target in re.findall(r"\]\(([^)\s]+\.ipynb|#[^)\s]+)\)", text):
                assert f'id="{target[1:]}"' in text or path.with_name(target) in notebooks


def test_the_zip_holds_the_notebooks_and_the_wheel(site, notebooks):
    names = {n for path in site.glob("downloads/notebooks-*") for n in ZipFile(path).namelist()}
    files = [*notebooks, *site.glob("downloads/*.whl")]
    assert names == {f"notebooks/{path.name}" for path in files}


def test_notebooks_run_with_only_what_they_name(notebooks, environments, tmp_path_factory):
    # A Chinese notebook has the same code, so each program runs once.
    programs = {tuple(cells(notebook, "code")): path for path, notebook in notebooks.items()}

    def execute(path, folder):
        copy = folder / path.name
        copy.write_bytes(path.read_bytes())
        return run(environments[needs(notebooks[path])] / "jupyter-execute", copy, cwd=folder)

    paths = list(programs.values())
    with ThreadPoolExecutor(2) as pool:
        faults = list(pool.map(execute, paths, [tmp_path_factory.mktemp("run") for _ in paths]))
    assert not [(path.name, fault) for path, fault in zip(paths, faults, strict=True) if fault]


def test_pasted_code_runs_as_a_script(site, articles, notebooks, environments, tmp_path_factory):
    def execute(address, folder):
        (folder / "pasted.py").write_text(pasted(articles[address]), encoding="utf-8")
        link = articles[address].select_one("a.notebook")
        if link:
            wanted = needs(notebooks[(site / address / link["href"]).resolve()])
        else:
            wanted = min(environments, key=len)
        return run(environments[wanted] / "python", "pasted.py", cwd=folder)

    pages = [a for a, article in articles.items() if pasted(article) and not a.startswith("zh/")]
    with ThreadPoolExecutor(2) as pool:
        faults = list(pool.map(execute, pages, [tmp_path_factory.mktemp("run") for _ in pages]))
    assert not [(page, fault) for page, fault in zip(pages, faults, strict=True) if fault]


def test_unfolded_code_uses_no_name_from_folded_code(articles):
    for address, article in articles.items():
        check = [sys.executable, "-m", "ruff", "check", "--isolated", "--select=F821", "-"]
        assert not run(*check, input=pasted(article, "div.cell:not(details *)")), address


def test_the_index_of_mistakes_leads_to_each_one(articles):
    for prefix in ("", "zh/"):
        boxes = {
            f"../../{address.removeprefix(prefix)}#{box['id']}"
            for address, article in articles.items()
            if address.startswith("zh/") == bool(prefix)
            for box in article.select(".mistake")
        }
        links = articles[f"{prefix}reference/mistakes/"].select("li a")
        assert boxes
        assert {link["href"] for link in links} == boxes
