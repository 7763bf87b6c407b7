"""Run a chapter's cells and computed values in a kernel of their own."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mkdocs_jupyter.convert import get_nbconvert_app
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbconvert import NotebookExporter
from nbformat import v4
from traitlets.config import Config

from builder.chapter.errors import BookError
from builder.execution.inputs import Reads, beside
from builder.execution.manager import kernel_manager
from builder.execution.plan import DEFAULT_TIMEOUT, Output, Plan, Step

# Where a cell makes such a generator itself, two runs that agree would prove nothing.
_UNSEEDED = re.compile(r"(?m)^[^#\n]*\b(default_rng|Random|RandomState|SeedSequence|PCG64)\(\)")
_SEED = "give it a seed, as in default_rng(0), rng=0 or random_state=0"


def execute(plan: Plan, root: Path) -> dict[str, Any]:
    """Return each step's outputs and files, the run's inputs, and the functions that it called."""
    for step in plan.steps:
        if not step.wrong and (bare := _UNSEEDED.search(step.code)):
            raise plan.fault(step, f"makes {bare[1]}(); {_SEED}")
    folder = (root / plan.path).parent
    offered = {file.relative_to(folder).as_posix() for file in beside(folder)}
    run = _run_once(plan, root, offered)
    # A fit may draw numbers that it does not need, so only a second run can tell.
    if run.pop("draws"):
        problem = f"differs from run to run; find its generator, and {_SEED}"
        _repeat(plan, root, offered, run, problem)
    given = set().union(*run["files"])
    # A virus scanner leaves access times too, and must not get a solution published.
    if given != (proven := given.intersection(run.pop("proven"))):
        with suppress(BookError):  # which shows that the cells need more
            _repeat(plan, root, proven, run, "")
            run["files"], given = [sorted(proven & {*names}) for names in run["files"]], proven
    # A cell that lists a folder, or writes into one, may depend on files that it never reads.
    listed = [Path(name) for name in run["inputs"] if Path(name).is_dir()]
    if unread := [n for n in offered - given if any(map((folder / n).is_relative_to, listed))]:
        try:
            _repeat(plan, root, given, run, "gives another result")
        except BookError as error:
            cause = f"readers lack {min(unread)}, which no cell reads or names in full"
            raise BookError(plan.path, error.line, f"{error.message}\n({cause})") from None
    return run


def _repeat(plan: Plan, root: Path, files: set[str], run: dict[str, Any], problem: str) -> None:
    again = _run_once(plan, root, files)
    for step, *both in zip(plan.steps, run["outputs"], again["outputs"], strict=True):
        first, second = ("".join(o["text"] for o in one if o["kind"] != "stderr") for one in both)
        if first != second:
            raise plan.fault(step, problem)


def _run_once(plan: Plan, root: Path, files: set[str]) -> dict[str, Any]:
    # On Windows, a kernel that has been killed may hold its folder for a moment longer.
    with TemporaryDirectory(prefix="book-", ignore_cleanup_errors=True) as folder:
        reads = Reads(Path(folder).resolve(), root, (root / plan.path).parent, files)
        run = _run_cells(plan, reads)
    return run | {name: sorted(getattr(reads, name)) for name in ("inputs", "called", "proven")}


def _run_cells(plan: Plan, reads: Reads) -> dict[str, Any]:
    set_up = f"import builder.execution.kernel as _book; _book.set_up({plan.labels!r})"
    cells = [v4.new_code_cell(set_up)]
    for step in plan.steps:
        tags = ["raises-exception"] if "raises" in step.options or step.must_fail else []
        metadata = {"tags": tags, "timeout": int(step.options.get("timeout", DEFAULT_TIMEOUT))}
        cells.append(v4.new_code_cell(step.code, metadata=metadata))
    cells.append(v4.new_code_cell("_book.report_draws(globals())"))

    files: list[list[str]] = [[] for _ in plan.steps]  # an empty cell is never sent

    def after(cell: Any, cell_index: int, **_: Any) -> None:
        if not 0 < cell_index <= len(plan.steps):
            reads.take([])  # which is the build's own
            return
        step = plan.steps[cell_index - 1]
        own, foreign = reads.take(step.named)
        if foreign:
            remedy = "which readers will not have; keep it beside the page, and name it from there"
            raise plan.fault(step, f"uses {foreign[0]}, {remedy}")
        files[cell_index - 1] = own

    started: list[Any] = []
    app = get_nbconvert_app(execute=True, allow_errors=False, kernel_name="book")
    # mkdocs-jupyter writes this section whole. The others hold the author's own settings.
    config = Config({"ExecutePreprocessor": dict(app.config["ExecutePreprocessor"])})
    options = config.ExecutePreprocessor
    options.kernel_manager_class = kernel_manager(reads.run, reads.root, reads.folder)
    options.timeout_func = lambda cell: cell.metadata.get("timeout", DEFAULT_TIMEOUT)
    options.on_cell_start = lambda cell, **_: started.append(cell)
    options.on_cell_executed = after
    options.shutdown_kernel = "immediate"
    exporter = NotebookExporter(config=config)
    exporter.log.disabled = True  # every failure comes back as an exception
    try:
        notebook = v4.new_notebook(cells=cells)
        exporter.from_notebook_node(notebook, {"metadata": {"path": str(reads.work)}})
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        step = plan.steps[min(max(len(started) - 2, 0), len(plan.steps) - 1)]
        if isinstance(error, CellExecutionError):
            raise _raised(plan, step, error.ename, error.evalue, error.traceback) from None
        limit = step.options.get("timeout", DEFAULT_TIMEOUT)
        late = isinstance(error, CellTimeoutError)
        raise plan.fault(step, f"overran its {limit} s" if late else "killed its kernel") from None
    pairs = zip(plan.steps, started[1:-1], strict=True)
    outputs = [_checked(plan, step, cell.outputs) for step, cell in pairs]
    return {"outputs": outputs, "files": files, "draws": _simplify(started[-1].outputs[-1])["any"]}


def _raised(plan: Plan, step: Step, name: str, message: str, traceback: str) -> BookError:
    if step.value:
        return plan.fault(step, f"raised {name}: {message}")
    traceback = re.sub(r"\x1b\[[\d;]*m", "", traceback).rpartition("-" * 18 + "\n")[2]
    found = re.search(r"Cell In\[\d+\], line (\d+)", traceback)
    verb = "failed on the solution with" if "tests" in step.options else "raised"
    return plan.fault(step, f"{verb} {name}: {message}\n{traceback}", int(found[1]) if found else 0)


def _checked(plan: Plan, step: Step, raw: Sequence[Any]) -> list[Output]:
    """Simplify a cell's outputs, and hold them against what the cell declares."""
    outputs = [_simplify(output) for output in raw]
    if step.wrong:
        if problem := outputs[-1]["text"]:
            raise plan.fault(step, problem)
        return []
    if step.must_fail:
        if not any(output["kind"] == "error" for output in outputs):
            raise plan.fault(step, "passes before the exercise is solved")
        return []
    for output in outputs:
        kind, text = output["kind"], output["text"].strip()
        if kind == "warning" and step.options.get("warns") not in output["classes"]:
            raise plan.fault(step, f"gave an undeclared warning: {text}")
        if kind == "error" and step.options.get("raises") not in output["classes"]:
            raise plan.fault(step, f"raised {text}")
        if kind == "stderr" and "stderr" not in step.options:
            raise plan.fault(step, f"wrote to standard error: {text}")
    for option, kind in (("warns", "warning"), ("raises", "error")):
        if option in step.options and not any(output["kind"] == kind for output in outputs):
            declared = f"{option}={step.options[option]}"
            raise plan.fault(step, f"declares {declared} but gave no such {kind}")
    return outputs


def _simplify(output: Any) -> Output:
    if output.output_type == "stream":
        return {"kind": "text" if output.name == "stdout" else "stderr", "text": output.text}
    if output.output_type == "error":
        text = f"{output.ename}: {output.evalue}\n"
        return {"kind": "error", "text": text, "classes": [output.ename]}
    plain = {"kind": "text", "text": output.data.get("text/plain", "") + "\n"}
    return dict(output.data.get("application/json", plain))
