from pathlib import Path

import pytest

from builder.chapter import tree
from builder.chapter.parse import parse
from tests.identities.formula import Formula

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture
def formula(request):
    """For test_a_name in test_a_chapter.py, the formula eq:a-name of a-chapter.md."""
    stem, name = (
        text.removeprefix("test_").replace("_", "-")
        for text in (request.path.stem, request.node.originalname)
    )
    (page,) = (page for page in DOCS.rglob(f"{stem}.md") if page.parent.name != "api")
    formulas = parse(page.name, page.read_text("utf-8")).find(tree.Formula)
    shown = Formula({formula.label: formula.text.strip() for formula in formulas}[f"eq:{name}"])
    yield shown
    assert shown.used, "the test never looked at the displayed formula"
