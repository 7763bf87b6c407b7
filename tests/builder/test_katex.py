from base64 import b64encode
from hashlib import sha384

import pytest

from builder import npm as packages
from builder.site import scripts


def test_the_integrity_hashes_are_those_of_the_locked_release(npm):
    assert not scripts.install()
    for file, recorded in scripts.LIBRARIES.values():
        digest = b64encode(sha384((packages.MODULES / file).read_bytes()).digest()).decode()
        assert recorded == f"sha384-{digest}"


@pytest.fixture
def without_npm(book):
    book.write("docs/index.md", "# Title\n\n$x$")
    book.environment |= {"PATH": "", "CI": ""}
    return book


def test_without_npm_pages_load_katex_from_a_cdn(without_npm):
    assert without_npm.build("--strict").count("formulas went unchecked") == 1
    for _, recorded in scripts.LIBRARIES.values():
        assert f'integrity="{recorded}"' in without_npm.html()


def test_without_npm_ci_fails(without_npm):
    without_npm.environment["CI"] = "true"
    assert "npm were not found" in without_npm.build(ok=False)


def test_a_failing_npm_is_reported(tmp_path, monkeypatch, npm):
    (tmp_path / "package-lock.json").write_text("not a lock")
    monkeypatch.setattr(packages, "ROOT", tmp_path)
    assert packages.install() == "npm ci failed"
