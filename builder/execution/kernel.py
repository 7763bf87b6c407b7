"""Runs inside each kernel, and reports figures, warnings and values to the build."""

import builtins
import os
import re
import sys
import warnings
from functools import partial
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from IPython.core.getipython import get_ipython
from IPython.display import display
from matplotlib.figure import Figure

from builder.chapter.labels import Translator
from builder.execution import seeds
from builder.execution.drawing import to_svg


def set_up(labels: dict[str, str]) -> None:
    shell: Any = get_ipython()
    shell.ast_node_interactivity = "none"  # as in a script, only what is printed shows
    shell.run_line_magic("matplotlib", "inline")
    report = partial(_report_figure, translate=Translator(labels))
    shell.display_formatter.ipython_display_formatter.for_type(Figure, report)
    plt.style.use(Path(__file__).with_name("book.mplstyle"))
    warnings.simplefilter("always")
    warnings.simplefilter("ignore", ResourceWarning)  # as in a script, `open(...).read()` is fine
    warnings.showwarning = _report_warning
    # A reader's browser and a copied script have plain Python: no %time, !ls, await or display.
    shell.transform_cell, shell.autoawait = str, False
    del vars(builtins)["display"]
    sys.path.insert(0, os.getcwd())
    np.random.default_rng = seeds.default_rng


def report_draws(namespace: dict[str, Any]) -> None:
    _report(kind="draws", any=seeds.any_draw(namespace))


def report_value(text: str, namespace: dict[str, Any]) -> None:
    """Evaluate ``expression`` or ``expression:format``."""
    match = re.fullmatch(r"(.+):([+,\d.]*)([defg%]?|sci)", text)
    expression, spec = (match[1], match[2] + match[3].replace("sci", "e")) if match else (text, "")
    value = eval(expression, namespace)
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, float) and not np.isfinite(value):
        raise ValueError(f"the value is {value}")
    if isinstance(value, float) and not spec:
        raise ValueError(f"a float needs a format, as in {{{{ {text}:.3f }}}}")
    _report(kind="text", text=re.sub(r"^-(?=[0.]+%?$)", "", format(value, spec)))


def try_wrong(answer: str, tests: str, namespace: dict[str, Any]) -> None:
    """Report what is amiss, unless the tests reject the answer for what it does."""
    before = dict(namespace)
    problem, defined = "passes the tests; add a case on which it differs from the solution", False
    try:
        exec(answer, namespace)
        defined = True
        exec(tests, namespace)
    except Exception as error:
        cause = error.__cause__ or error
        mistyped = isinstance(cause, NameError | AttributeError | TypeError | ImportError)
        broken = f"does not run, so it shows nothing of the tests: {type(cause).__name__}: {cause}"
        problem = broken if mistyped or not defined else ""
    namespace.clear()
    namespace.update(before)
    plt.close("all")
    _report(kind="text", text=problem)


def _report(**output: Any) -> None:
    sys.stdout.flush()
    display({"application/json": output}, raw=True)


def _report_figure(figure: Figure, translate: Translator) -> None:
    words: list[str] = []
    drawings = {"text": to_svg(figure, str, words)}
    if any(translate(line) != line for line in words):
        drawings["translated"] = to_svg(figure, translate)
    size = [round(100 * inches) for inches in figure.get_size_inches()]
    _report(kind="figure", label=figure.get_label(), size=size, words=words, **drawings)


def _report_warning(message: Any, category: type[Warning], *_: Any, **__: Any) -> None:
    names = [base.__name__ for base in category.__mro__]
    _report(kind="warning", text=f"{category.__name__}: {message}\n", classes=names)
