"""Names, signatures, result fields and addresses stay, unless the changelog has an upgrade step."""

from dataclasses import dataclass

import pytest

from tests.public_api import (
    additions,
    breaks,
    describe,
    describe_project,
    load,
    page_addresses,
    record,
)


def test_nothing_recorded_is_removed_or_changed_incompatibly():
    broken = breaks(load(), describe_project())
    assert not broken, "\n".join(broken)


def test_everything_public_is_recorded():
    new = additions(load(), describe_project())
    assert not new, f"If these are meant to be public, run `python3 run.py record-api`: {new}"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (lambda x: 0, lambda x, *, rng=None: 0),
        (lambda x: 0, lambda x, y=1: 0),
        (lambda x: 0, lambda x=1: 0),
        (lambda x: 0, lambda x, *rest, **options: 0),
        (lambda *, a=1, b=2: 0, lambda *, b=2, c=3, a=1: 0),
        (lambda x, *, a=1: 0, lambda x, a=1: 0),
        (lambda x, y, /: 0, lambda x, y: 0),
    ],
)
def test_a_compatible_change_is_an_addition(old, new):
    snapshot, api = describe("f", old), describe("f", new)
    assert (breaks(snapshot, api), additions(snapshot, api)) == ([], ["f"])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (lambda x: 0, lambda z: 0),
        (lambda x, y: 0, lambda x: 0),
        (lambda x, y: 0, lambda y, x: 0),
        (lambda x: 0, lambda x, y: 0),
        (lambda x: 0, lambda x, *, y: 0),
        (lambda x, b=1: 0, lambda x, a=0, b=1: 0),
        (lambda x=1: 0, lambda x=2: 0),
        (lambda x=1: 0, lambda x: 0),
        (lambda loss=abs: 0, lambda loss=round: 0),
        (lambda x, a=1: 0, lambda x, *, a=1: 0),
        (lambda x: 0, lambda x, /: 0),
        (lambda **options: 0, lambda: 0),
        (lambda: 0, 0),
    ],
)
def test_an_incompatible_change_is_a_break(old, new):
    snapshot, api = describe("f", old), describe("f", new)
    assert (len(breaks(snapshot, api)), additions(snapshot, api)) == (1, [])


@dataclass(frozen=True)
class Result:
    risk: float


@dataclass(frozen=True)
class RicherResult:
    risk: float
    variance: float


class Base:
    def fit(self, X, *, weight=None):
        self.coef_, self._scale = X, weight


class Model(Base):
    def __init__(self, degree=3):
        self.degree = degree

    @property
    def size(self):
        return self.degree + 1


def test_a_class_is_described_with_all_that_it_inherits_and_learns():
    assert describe("Model", Model) == {
        "Model": ["class", "degree=3"],
        "Model.fit": ["function", "X", "*", "weight=None"],
        "Model.coef_": ["attribute"],
        "Model.size": ["attribute"],
    }


def test_a_result_may_gain_a_field_but_not_lose_one():
    def plain() -> Result: ...
    def richer() -> "RicherResult": ...

    for old, new in [(Result, RicherResult), (plain, richer)]:
        assert breaks(describe("r", old), describe("r", new)) == []
        assert ".variance was" in breaks(describe("r", new), describe("r", old))[-1]


def test_page_addresses(tmp_path):
    (tmp_path / "part").mkdir()
    for name in ["index.md", "index.zh.md", "part/reindex.md", "part/reindex.zh.md"]:
        (tmp_path / name).touch()
    assert page_addresses(tmp_path) == ["", "part/reindex/", "zh/", "zh/part/reindex/"]


def test_recording_takes_additions_and_refuses_a_break(tmp_path):
    path = tmp_path / "snapshot.json"
    path.write_text('{"/old/": ["page"]}')
    api = {"/old/": ["page"], "f": ["function", "x"]}
    record(api, path)
    with pytest.raises(SystemExit, match=r"/old/ was .* now gone"):
        record({"/moved/": ["page"], "f": ["function", "x"]}, path)
    assert load(path) == api


def test_a_break_is_recorded_only_if_the_newest_release_gives_its_upgrade_step(tmp_path):
    path, changelog = tmp_path / "snapshot.json", tmp_path / "CHANGELOG.md"
    path.write_text('{"method.f": ["function", "x"]}')
    api, step = {"method.f": ["function", "z"]}, "| `f` calls it z. | Rename it. |\n"
    for text in (f"\n## 2\n\n## 1\n{step}", "\n## 2\n| `f` calls it z. | |\n"):
        changelog.write_text(text)
        with pytest.raises(SystemExit, match=r"method\.f was"):
            record(api, path, changelog)
    changelog.write_text(f"\n## 2\n{step}")
    record(api, path, changelog)
    assert load(path) == api
