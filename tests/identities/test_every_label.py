"""Every equation labelled `eq:` is derived by a test that bears its name and reads it."""

import ast
from pathlib import Path

import pytest

from builder.chapter.parse import parse

HERE = Path(__file__).parent
PAGES = sorted(p for p in (HERE.parents[1] / "docs").rglob("*.md") if ".zh" not in p.suffixes)


def missing_tests(page, folder):
    chapter = parse(page.name, page.read_text(encoding="utf-8-sig"))
    file = folder / f"test_{page.stem.replace('-', '_')}.py"
    body = ast.parse(file.read_bytes()).body if file.exists() else []
    defined = {
        node.name
        for node in body
        if isinstance(node, ast.FunctionDef) and "formula" in [a.arg for a in node.args.args]
    }
    identities = [label[3:] for label in chapter.numbers if label.startswith("eq:")]
    wanted = [f"test_{name.replace('-', '_')}" for name in identities]
    return [f"{file.name}::{name}" for name in wanted if name not in defined]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_identity_has_its_test(page):
    assert missing_tests(page, HERE) == []


def test_an_identity_without_a_test_is_found(tmp_path):
    page = tmp_path / "a-chapter.md"
    names = ["eq:first-one", "eq:second", "ineq:bound", "def:risk"]
    page.write_text("".join(f"$$\nx \\label{{{name}}}\n$$\n\n" for name in names))
    assert len(missing_tests(page, tmp_path)) == 2
    (tmp_path / "test_a_chapter.py").write_text(
        "def test_first_one(formula): ...\ndef test_second(): 0"
    )
    assert missing_tests(page, tmp_path) == ["test_a_chapter.py::test_second"]
