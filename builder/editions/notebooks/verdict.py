"""An exercise's tests as a cell that prints its verdict, in the notebook's language."""

import ast
import re
from collections.abc import Callable
from textwrap import indent

from builder.chapter.exercises import messages, wording

_IMPORT = "from slm_core.exercises import "


def verdict_cell(tests: str, translate: Callable[[str], str], language: str) -> str:
    """The cell never raises, since Colab's "Run all" would stop there."""
    body = _translated(tests, translate)
    names = "checking, expect" if body.startswith(f"{_IMPORT}expect\n") else "checking"
    body = body.removeprefix(f"{_IMPORT}expect\n").lstrip("\n")
    return f'{_IMPORT}{names}\n\nwith checking("{language}"):\n{indent(body, "    ")}'


def _translated(tests: str, translate: Callable[[str], str]) -> str:
    shown = tests
    for message in messages(ast.parse(tests)):
        english, computed = wording(message)
        if (text := translate(english)) != english:
            parts = [
                computed[int(piece)] if index % 2 else ast.Constant(piece)
                for index, piece in enumerate(re.split(r"⟨(\d+)⟩", text))
            ]
            source = ast.unparse(ast.JoinedStr(parts) if computed else parts[0])
            shown = shown.replace(ast.get_source_segment(tests, message) or "", source)
    return shown
