"""Which words show a definition."""

from types import SimpleNamespace

import pytest
from turbohtml import parse_fragment

from builder.chapter.tree import Term
from builder.site import glossary


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("the blue line", []),
        ("the blue line is BLUE", ["BLUE"]),
        ("Linear\nestimators are blue", ["Linear\nestimators"]),
    ],
)
def test_only_an_abbreviation_must_keep_its_case(monkeypatch, text, marked):
    def page(name):
        return SimpleNamespace(url=f"{name}/", file=SimpleNamespace(src_uri=f"{name}.md"))

    term = Term(1, "A sum.", anchor="term", names=("linear estimator", "BLUE"))
    entry = glossary.Entry("owner.md", term, "linear estimator", ())
    monkeypatch.setattr(glossary, "entries", lambda book: [entry])
    mark = glossary.Marker(SimpleNamespace(pages=[page("owner")]))
    mark(root := parse_fragment(f"<p>{text}</p>"), page("reader"))
    assert [link.text for link in root.select("a")] == marked
    assert root.text == text
