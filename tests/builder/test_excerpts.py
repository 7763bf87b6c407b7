import pytest

from builder.chapter.errors import BookError
from builder.chapter.excerpts import read_excerpt
from builder.chapter.tree import Excerpt


def test_an_excerpt_follows_its_function_to_another_file_unless_that_is_ambiguous(book):
    excerpt = Excerpt(1, "slm_core/_old.py::answer")
    assert read_excerpt(book.root, "page.md", excerpt).startswith("# slm_core/__init__.py\ndef ")
    book.write("slm_core/_other.py", "def answer(): ...")
    with pytest.raises(BookError, match="cannot read"):
        read_excerpt(book.root, "page.md", excerpt)


def test_a_public_name_leads_to_its_definition(book):
    book.write("slm_core/method/__init__.py", "from slm_core.method._svm import SVM")
    book.write("slm_core/method/_svm.py", "class SVM:\n    def fit(self): ...")
    shown = read_excerpt(book.root, "page.md", Excerpt(1, "slm_core.method.SVM.fit"))
    assert shown == "# slm_core/method/_svm.py\ndef fit(self): ..."
