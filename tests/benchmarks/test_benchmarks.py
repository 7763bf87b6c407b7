"""The benchmark runs, and notices a wrong answer. Nothing here depends on how long it takes."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from benchmarks import __main__ as command
from benchmarks.growth import JOBS
from benchmarks.measure import Disagreement, Race, peak_memory, share_unequal, time_in_turn
from benchmarks.races import CASES, TWINS
from benchmarks.report import growth_row, speed_rows, twin_row


def tiny(case):
    return replace(case, size=min(case.size, 10 if case.size <= 1000 else 400))


def ours_takes_a_quarter(first, second):
    return 0.001, 0.004


every_case = pytest.mark.parametrize("case", [*map(tiny, CASES)], ids=lambda case: case.name)


@every_case
@pytest.mark.sweep
def test_both_sides_agree(case):
    speed, _ = speed_rows(case, ours_takes_a_quarter, threads=(1,))
    assert f"| {case.peer} | 1 / 4 | 4 |" in speed


@every_case
@pytest.mark.sweep
def test_the_answer_to_another_problem_is_rejected(case):
    race, other = case.set_up(case.size), case.set_up(case.size // 2)
    with pytest.raises(Disagreement):
        replace(race, ours=other.ours).check()


@pytest.mark.parametrize("case", [*map(tiny, TWINS)], ids=lambda case: case.name)
def test_a_twin_agrees_with_its_plain_version(case):
    assert f"| {case.peer} | 1 / 4 | 4 |" in twin_row(case, ours_takes_a_quarter)


@pytest.mark.parametrize("wrong", [[1.0, 2.001], [1.0, np.nan], [1.0, 2.0, 2.0], [[1.0, 2.0]]])
def test_a_small_error_a_nan_or_another_shape_is_rejected(wrong):
    with pytest.raises(Disagreement):
        Race(lambda: wrong, lambda: [1.0, 2.0], 1e-6).check()
    with pytest.raises(Disagreement):
        Race(lambda: wrong, lambda: [1.0, 2.0], 0, share_unequal).check()


@pytest.mark.parametrize("job", JOBS, ids=lambda job: job.name)
def test_each_job_runs_at_both_sizes(job):
    size = 100 if job.size > 1000 else 5
    line = growth_row(replace(job, size=size), ours_takes_a_quarter)
    assert f"| {10 * size:,} | {job.order} | 4 (×4) |" in line


def test_the_sides_take_turns_and_keep_their_own_times():
    calls = []
    work = partial(calls.append, 1), partial(calls.append, 3)
    assert time_in_turn(*work, clock=lambda: sum(calls), rounds=3, seconds=0) == (1, 3)
    assert calls == [1, 3, 3, 1, 1, 3]


def test_memory_that_was_freed_again_counts():
    assert peak_memory(lambda: np.ones(10**6).sum()) == pytest.approx(8e6, rel=0.01)


def test_a_lost_row_stands_out():
    speed, _ = speed_rows(tiny(CASES[0]), lambda *_: (0.004, 0.001), threads=(1,))
    assert "**0.25**" in speed


@pytest.fixture
def includes(monkeypatch, tmp_path):
    monkeypatch.setattr(command, "INCLUDES", tmp_path)
    monkeypatch.setattr(command, "CASES", [tiny(CASES[0])])
    monkeypatch.setattr(command, "TWINS", [tiny(TWINS[0])])
    monkeypatch.setattr(command, "JOBS", [replace(JOBS[0], size=100)])
    monkeypatch.setattr(command, "time_in_turn", lambda *_, **__: (0.001, 0.004))
    return tmp_path


def test_the_tables_that_the_book_includes_are_written_on_request(includes):
    command.main([])
    assert not list(includes.iterdir())
    command.main(["--write"])
    names = {path.name for path in includes.iterdir()}
    tables = "machine", "speed", "agreement", "twins", "growth"
    assert names == {f"benchmark-{table}.md" for table in tables}


def test_a_disagreement_stops_the_run_and_nothing_is_written(includes, monkeypatch):
    wrong = replace(CASES[0], set_up=lambda _: Race(lambda: 1, lambda: 2, 0.1))
    monkeypatch.setattr(command, "CASES", [wrong])
    with pytest.raises(SystemExit, match=r"precision_recall_f1 .* differ by 0\.5"):
        command.main(["--write"])
    assert not list(includes.iterdir())


@pytest.mark.parametrize("arguments", [["nothing"], ["f1", "--write"]])
def test_a_partial_run_cannot_replace_the_tables(includes, arguments):
    with pytest.raises(SystemExit, match="2"):
        command.main(arguments)
