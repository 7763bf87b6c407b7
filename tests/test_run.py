"""When run.py installs, and what happens to a test whose outside tool is missing."""

import re
import subprocess
import sys
from importlib.metadata import requires
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import run
from tests.conftest import require


@pytest.fixture
def pip_calls(tmp_path, monkeypatch):
    """Points run.py at a project that has an environment, and collects its calls to pip."""
    for name in [*run.REQUIREMENTS, *run.SHARED, "python", "pip"]:
        (tmp_path / name).touch()
    for name, path in {"ROOT": tmp_path, "VENV": tmp_path, "PYTHON": tmp_path / "python"}.items():
        monkeypatch.setattr(run, name, path)
    calls = []
    monkeypatch.setattr(run, "is_supported", lambda python: True)
    monkeypatch.setattr(subprocess, "run", lambda line, check: calls.append(line[-1]))
    return calls


@pytest.mark.parametrize("edited", [*run.REQUIREMENTS, *run.SHARED])
def test_it_installs_again_only_after_an_edit(pip_calls, tmp_path, edited):
    for requirements in [run.TESTS, run.TESTS, run.PDF, run.BOOK]:
        run.install(requirements)
    assert pip_calls == [run.TESTS]
    (tmp_path / edited).write_text("# edited")
    run.install(run.TESTS)
    assert pip_calls == [run.TESTS, run.TESTS]


def test_a_failed_installation_is_tried_again(pip_calls, monkeypatch):
    def fail(line, check):
        raise subprocess.CalledProcessError(1, line)

    with monkeypatch.context() as broken:
        broken.setattr(subprocess, "run", fail)
        with pytest.raises(subprocess.CalledProcessError):
            run.install(run.BOOK)
    run.install(run.BOOK)
    assert pip_calls == [run.BOOK]


def test_an_unsupported_python_is_refused(pip_calls, monkeypatch):
    monkeypatch.setattr(run, "is_supported", lambda python: False)
    with pytest.raises(SystemExit, match=r"3\.11\.5 to 3\.14"):
        run.install(run.BOOK)
    assert pip_calls == []


def test_an_environment_of_an_unsupported_python_is_made_again(pip_calls, monkeypatch):
    monkeypatch.setattr(run, "is_supported", lambda python: python != run.PYTHON)
    run.install(run.BOOK)
    assert pip_calls == [run.VENV, run.BOOK]


def test_this_python_is_supported_and_an_absent_one_is_not(tmp_path):
    assert run.is_supported(Path(sys.executable))
    assert not run.is_supported(tmp_path / "python")


def test_the_lock_follows_the_requirements():
    def pins(*files):
        text = "\n".join((run.ROOT / file).read_text("utf-8") for file in files)
        return [Requirement(pin) for pin in re.findall(r"(?m)^\S+==\S+", text)]

    locked = {pin.name: pin.specifier for pin in pins("constraints.txt")}
    for pin in pins(*run.REQUIREMENTS):
        assert locked.get(canonicalize_name(pin.name)) == pin.specifier, "run .ci/lock"
        for needed in map(Requirement, requires(pin.name) or []):
            if not needed.marker or needed.marker.evaluate({"extra": ""}):
                assert canonicalize_name(needed.name) in locked, "run .ci/lock"


def test_an_unknown_command_lists_the_known_ones(capsys):
    assert run.main("srve") == 2
    assert set(run.COMMANDS) <= set(capsys.readouterr().out.split())


@pytest.mark.parametrize(
    ("ci", "outcome"), [("", pytest.skip.Exception), ("true", pytest.fail.Exception)]
)
def test_a_missing_tool_skips_except_in_ci(ci, outcome, tmp_path, monkeypatch):
    monkeypatch.setenv("CI", ci)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BaseException, match=r"npm is not on PATH\. Install it") as stopped:
        require(["npm"], "Install it.")
    assert stopped.type is outcome
