"""Runs inside each kernel, and reports figures, warnings and values to the build."""

import io
import re
import sys
import warnings
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from IPython.core.getipython import get_ipython
from IPython.display import display
from matplotlib.figure import Figure


def set_up() -> None:
    shell: Any = get_ipython()
    shell.ast_node_interactivity = "none"  # as in a script, only what is printed shows
    shell.run_line_magic("matplotlib", "inline")
    shell.display_formatter.ipython_display_formatter.for_type(Figure, _report_figure)
    plt.style.use(Path(__file__).with_name("book.mplstyle"))
    warnings.simplefilter("always")
    warnings.showwarning = _report_warning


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


def _report(**output: Any) -> None:
    sys.stdout.flush()
    display({"application/json": output}, raw=True)


def _report_figure(figure: Figure) -> None:
    svg = io.StringIO()
    figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    width, height = (round(100 * inches) for inches in figure.get_size_inches())
    _report(kind="figure", text=svg.getvalue(), label=figure.get_label(), size=[width, height])


def _report_warning(message: Any, category: type[Warning], *_: Any, **__: Any) -> None:
    names = [base.__name__ for base in category.__mro__]
    _report(kind="warning", text=f"{category.__name__}: {message}\n", classes=names)
