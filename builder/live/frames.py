"""Frames: what cells show at other positions of their knobs, made ahead so that no reader waits."""

import json
import logging
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property
from itertools import product
from math import prod
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from joblib import cpu_count

from builder.chapter.knobs import Knob, knobs
from builder.chapter.labels import Translator
from builder.chapter.needs import needs
from builder.chapter.rests import rests
from builder.chapter.tree import Cell, Chapter
from builder.execution.cache import Cache
from builder.execution.inputs import stamp
from builder.execution.plan import Results
from builder.execution.schedule import MAX_KERNELS
from builder.live.files import write_all
from builder.live.page import drawn_by
from builder.locks import turn_at

log = logging.getLogger("mkdocs.builder")
PRESSES = 5  # of a button
FEW = 48  # combinations, which are then all made
_MAKERS = ["live/frames.py", "live/sweep.py", "live/packs.py", "live/runner.py", "live/backend.py"]
_MAKERS += ["execution/drawing.py", "execution/book.mplstyle", "chapter/tables.py"]

Move = tuple[str, ...]  # the source of each knob's value


def positions(knob: Knob) -> list[str]:
    """Return the values of a knob that get a frame, as the page's controls write them."""
    if knob.kind == "button":
        return [knob.value, *(str(int(knob.value) + n + 1) for n in range(PRESSES))]
    if knob.kind != "number":
        return list(knob.offer)
    # A field takes any number, so it gets its limits and the round ones between them.
    low, high = map(Decimal, knob.offer)
    round_ones = [Decimal(digit).scaleb(power) for power in range(-6, 13) for digit in (1, 2, 5)]
    whole = knob.offer[0].lstrip("-").isdigit()
    between = map(Decimal, range(int(low), int(high))) if whole and high - low < FEW else round_ones
    found = [x for x in between if low < x < high and (x == int(x) or not whole)]
    texts = [f"{x:f}" + (".0" if x == int(x) and not whole else "") for x in found]
    return list(dict.fromkeys([knob.value, knob.offer[0], *texts, knob.offer[1]]))


def ends(knob: Knob) -> list[str]:
    """Return those that are most likely to break the cell."""
    if knob.kind in ("slider", "number"):
        return [knob.offer[0], knob.offer[-1]]
    return positions(knob)[1:2] if knob.kind == "button" else positions(knob)


def moves(path: str, cell: Cell, *, only_ends: bool = False) -> list[Move]:
    """List each knob's positions with the others at rest, and then any further combinations."""
    offers = list(map(ends if only_ends else positions, knobs(cell.code)))
    alone = [
        (*rest[:index], value, *rest[index + 1 :])
        for rest in rests(path, cell)
        for index, offer in enumerate(offers)
        for value in offer
    ]
    together = product(*offers) if prod(map(len, offers)) <= FEW and not only_ends else []
    return list(dict.fromkeys([*alone, *together]))


@dataclass(frozen=True, eq=False)
class Panel:
    """The knobs of one cell, with all that is needed to turn them."""

    path: str
    owner: Cell
    cells: list[Cell]  # the chapter's
    shown: list[int]  # those of them whose results the knobs change
    files: dict[str, bytes]
    labels: dict[str, str]  # of the translation
    only_ends: bool

    @cached_property
    def moves(self) -> list[Move]:
        return moves(self.path, self.owner, only_ends=self.only_ends)

    @property
    def identity(self) -> object:
        """The program, without the rest of its chapter."""
        programs = [
            ([need.code for need in needs(self.cells[:i], cell.code, self.files)], cell.code)
            for i, cell in enumerate(self.cells)
            if i in self.shown
        ]
        options = [self.cells[i].options for i in self.shown]
        return self.owner.name, self.moves, programs, options, sorted(self.files.items())


def panels(
    chapter: Chapter, results: Results, labels: dict[str, str], *, only_ends: bool = False
) -> Iterator[Panel]:
    """Yield those of an original chapter, except where the reader brings a file."""
    cells = chapter.cells
    for index, cell in enumerate(cells):
        kinds = {knob.kind for knob in knobs(cell.code)}
        if not kinds or "file" in kinds:
            continue
        names = drawn_by(cells, index)
        hosted = any(other.options.get("knobs") == cell.name for other in cells)
        if results.outputs[cell.name] or not hosted:
            names.append(cell.name)
        shown = [i for i, other in enumerate(cells) if other.name in names]
        yield Panel(chapter.path, cell, cells, shown, results.files_for(chapter), labels, only_ends)


def make(wanted: Sequence[Panel], root: Path, *, prune: bool = False) -> dict[Panel, Any]:
    """Return what ``sweep.py`` makes of each panel, from the cache as far as that still holds."""
    folder, stamped = root / ".cache" / "frames", cache(stamp)
    store = Cache(folder, [Path(__file__).parents[1] / name for name in _MAKERS])
    keys = {panel: store.key(root, panel.identity) for panel in wanted}

    def cached(panel: Panel) -> Any:
        entry, translate = store.load(keys[panel]), Translator(panel.labels)
        holds = entry and all(stamped(file) == then for file, then in entry["inputs"].items())
        return holds and all(translate(a) == b for a, b in entry["words"].items()) and entry

    def fresh(panel: Panel) -> Any:
        start, entry = time.time(), _sweep(panel, root)
        edited = any(Path(file).stat().st_mtime > start for file in entry["inputs"])
        entry["inputs"] = {file: stamp(file) for file in entry["inputs"]}
        if entry["inputs"] and not edited:  # else nobody can say what was loaded
            store.store(keys[panel], entry)
        place = f"{panel.owner.name} in {panel.path}"
        log.info("Made %d frames of %s in %.1f s", len(panel.moves), place, time.time() - start)
        return entry

    with turn_at(folder):
        made = {panel: cached(panel) for panel in wanted}
        stale = sorted((p for p in wanted if not made[p]), key=lambda p: -len(p.moves))
        if stale:
            log.info("Making the frames of %d panel(s) of knobs", len(stale))
        with ThreadPoolExecutor(min(cpu_count(), MAX_KERNELS)) as pool:
            made |= zip(stale, pool.map(fresh, stale), strict=True)
        if prune:
            store.prune(keys.values())
    return made


def _sweep(panel: Panel, root: Path) -> dict[str, Any]:
    # This imports Jupyter, which a build from the cache is spared.
    from builder.execution.manager import plain_environment

    job = {
        "cells": [{"name": c.name, "code": c.code, "options": c.options} for c in panel.cells],
        "owner": panel.owner.name,
        "shown": panel.shown,
        "moves": panel.moves,
        "labels": panel.labels,
        "library": str(root / "slm_core"),
    }
    with TemporaryDirectory(prefix="book-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        write_all(panel.files, folder / "files")
        (folder / "job.json").write_text(json.dumps(job))
        subprocess.run(
            [sys.executable, "-m", "builder.live.sweep"],
            cwd=folder,
            env=plain_environment(folder / "files", root),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
        )
        if (folder / "made.json").exists():
            return json.loads((folder / "made.json").read_bytes())
        case = (folder / "move.txt").read_text(encoding="utf-8")
    fault = f"with {case}, a cell overran its time or killed Python, so these knobs have no frames"
    return {"original": [], "translated": [], "words": {}, "faults": [fault], "inputs": []}
