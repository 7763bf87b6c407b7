"""The first cell of a notebook, which installs the library and sets up the figures."""

from base64 import b64encode
from pathlib import Path

from builder import execution
from builder.chapter.needs import beyond_the_wheel
from builder.chapter.tree import Chapter

_STYLE = Path(execution.__file__).with_name("book.mplstyle").read_text(encoding="utf-8")
_CELL = """\
# @title {title}
from pathlib import Path

wheel = "{name}"
{fetch}%pip install --quiet {{wheel}}{others}
# pip would keep a wheel from an earlier visit, if its version number is the same.
%pip install --quiet --force-reinstall --no-deps {{wheel}}

import matplotlib.pyplot as plt
from IPython.core.pylabtools import print_figure
from IPython.display import Image, display


def show_with_label(figure):
    if figure.get_label():  # one frame of a slider
        print(figure.get_label())
    display(Image(print_figure(figure)))


%matplotlib inline
get_ipython().display_formatter.ipython_display_formatter.for_type(plt.Figure, show_with_label)
plt.rcParams.update({{
{style}}})"""


def first_cell(chapter: Chapter, wheel: Path, fetch: str, title: str) -> str:
    """`fetch` is the code that gets the wheel. With none, it must lie beside the notebook."""
    others = "".join(f' "{name}"' for name in beyond_the_wheel(c.code for c in chapter.cells))
    lines = [line for line in _STYLE.splitlines() if not line.startswith(("savefig.", "svg."))]
    settings = (line.split(": ") for line in lines)
    style = "".join(f"    {name!r}: {value!r},\n" for name, value in settings)
    return _CELL.format(title=title, name=wheel.name, fetch=fetch, others=others, style=style)


def fetch_from(folder: str) -> str:
    return f'if not Path(wheel).exists():\n    wheel = "{folder}" + wheel\n'


def carry(wheel: Path) -> str:
    """Return the code that writes the wheel, for a site that does not know its own address."""
    data = b64encode(wheel.read_bytes()).decode()
    return f'from base64 import b64decode\n\nPath(wheel).write_bytes(b64decode("{data}"))\n'
