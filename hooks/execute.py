"""Run a chapter's cells and computed values in a kernel of their own."""

import json
import os
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hooks import prose
from hooks.chapter import Chapter
from hooks.errors import BookError

# An output has a "kind" (text, stderr, warning, error or figure) and a "text".
Output = dict[str, Any]
DEFAULT_TIMEOUT = 120
_SET_UP = "import hooks.kernel as _book; _book.set_up()"


@dataclass(frozen=True)
class Step:
    """A cell, or a computed value after it."""

    path: str
    line: int
    cell: str
    code: str
    value: str = ""
    options: dict[str, str] = field(default_factory=dict)


def plan(chapter: Chapter) -> list[Step]:
    """List the chapter's cells, each followed by the values that the prose takes there."""
    wanted: dict[str, dict[str, Step]] = {}
    for cell, text, line in prose.values(chapter):
        code = f"_book.report_value({text!r}, globals())"
        wanted.setdefault(cell, {}).setdefault(text, Step(chapter.path, line, cell, code, text))

    def after(name: str) -> list[Step]:
        return sorted(wanted.get(name, {}).values(), key=lambda step: step.value)

    steps = after("")
    for block in chapter.cells:
        step = Step(chapter.path, block.line, block.name, block.code, options=block.options)
        steps += [step, *after(block.name)]
    return steps


def execute(steps: Sequence[Step], root: Path) -> list[list[Output]]:
    """Return the outputs of each step, with the library found in `root`."""
    # These take a second to import, which a build from the cache is spared.
    from mkdocs_jupyter.convert import get_nbconvert_app
    from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
    from nbconvert import NotebookExporter
    from nbformat import reads, v4
    from traitlets.config import Config

    notebook = v4.new_notebook(cells=[v4.new_code_cell(_SET_UP)])
    for step in steps:
        tags = ["raises-exception"] if "raises" in step.options else []
        metadata = {"tags": tags, "timeout": int(step.options.get("timeout", DEFAULT_TIMEOUT))}
        notebook.cells.append(v4.new_code_cell(step.code, metadata=metadata))

    started: list[Any] = []
    with TemporaryDirectory(prefix="book-") as folder:
        app = get_nbconvert_app(execute=True, allow_errors=False, kernel_name="book")
        config = Config(dict(app.config))  # its sections are plain dicts until then
        options = config.ExecutePreprocessor
        options.kernel_manager_class = _kernel_manager(Path(folder), root)
        options.timeout_func = lambda cell: cell.metadata.get("timeout", DEFAULT_TIMEOUT)
        options.on_cell_start = lambda cell, **_: started.append(cell)
        options.shutdown_kernel = "immediate"
        exporter = NotebookExporter(config=config)
        exporter.log.disabled = True  # every failure comes back as an exception
        try:
            text, _ = exporter.from_notebook_node(notebook, {"metadata": {"path": folder}})
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            step = steps[max(len(started) - 2, 0)]
            if isinstance(error, CellExecutionError):
                raise _raised(step, error.ename, error.evalue, error.traceback) from None
            limit = step.options.get("timeout", DEFAULT_TIMEOUT)
            late = isinstance(error, CellTimeoutError)
            raise _fault(step, f"overran its {limit} s" if late else "killed its kernel") from None
    cells = reads(text, as_version=4).cells[1:]
    return [_checked(step, cell.outputs) for step, cell in zip(steps, cells, strict=True)]


def _kernel_manager(folder: Path, root: Path) -> type:
    """Make a manager for kernels of this interpreter, untouched by the user's Jupyter set-up."""
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager

    environment = {
        "PYTHONPATH": os.pathsep.join([str(root), str(Path(__file__).parents[1])]),
        "PYTHONDONTWRITEBYTECODE": "1",  # new files in the library would set off `mkdocs serve`
        "IPYTHONDIR": str(folder / "ipython"),
        # Chapters run side by side, one a core.
        **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    }
    argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    spec = {"argv": argv, "env": environment, "display_name": "book", "language": "python"}
    (folder / "book").mkdir()
    (folder / "book" / "kernel.json").write_text(json.dumps(spec), encoding="utf-8")

    class Manager(AsyncKernelManager):
        def __init__(self, **options: Any) -> None:
            specs = KernelSpecManager(kernel_dirs=[str(folder)])
            super().__init__(kernel_spec_manager=specs, **options)
            self.connection_file = str(folder / "connection.json")
            if os.name == "posix":
                self.transport, self.ip = "ipc", str(folder / "socket")

    return Manager


def _fault(step: Step, problem: str, offset: int = 0) -> BookError:
    subject = f"the value {{{{ {step.value} }}}}" if step.value else f"the cell {step.cell!r}"
    return BookError(step.path, step.line + offset, f"{subject} {problem}")


def _raised(step: Step, name: str, message: str, traceback: str) -> BookError:
    if step.value:
        return _fault(step, f"raised {name}: {message}")
    traceback = re.sub(r"\x1b\[[\d;]*m", "", traceback).rpartition("-" * 18 + "\n")[2]
    found = re.search(r"Cell In\[\d+\], line (\d+)", traceback)
    return _fault(step, f"raised {name}: {message}\n{traceback}", int(found[1]) if found else 0)


def _checked(step: Step, raw: Sequence[Any]) -> list[Output]:
    """Simplify a cell's outputs, and hold them against what the cell declares."""
    outputs = [_simplify(output) for output in raw]
    for output in outputs:
        kind, text = output["kind"], output["text"].strip()
        if kind == "warning" and step.options.get("warns") not in output["classes"]:
            raise _fault(step, f"gave an undeclared warning: {text}")
        if kind == "error" and step.options.get("raises") not in output["classes"]:
            raise _fault(step, f"raised {text}")
        if kind == "stderr" and "stderr" not in step.options:
            raise _fault(step, f"wrote to standard error: {text}")
    for option, kind in (("warns", "warning"), ("raises", "error")):
        if option in step.options and not any(output["kind"] == kind for output in outputs):
            raise _fault(step, f"declares {option}={step.options[option]} but gave no such {kind}")
    return outputs


def _simplify(output: Any) -> Output:
    if output.output_type == "stream":
        return {"kind": "text" if output.name == "stdout" else "stderr", "text": output.text}
    if output.output_type == "error":
        text = f"{output.ename}: {output.evalue}\n"
        return {"kind": "error", "text": text, "classes": [output.ename]}
    plain = {"kind": "text", "text": output.data.get("text/plain", "") + "\n"}
    return dict(output.data.get("application/json", plain))
