"""What a cell gave in the build, as the outputs of a notebook."""

from html import escape
from typing import Any

from builder.chapter.tables import split_table
from builder.chapter.tree import Cell
from builder.execution.plan import Results


def outputs(cell: Cell, results: Results) -> list[dict[str, Any]]:
    """Return the text or table, and then the figures. A slider's frames follow their labels."""
    found, frames = [], results.frames(cell.name)
    if printed := results.printed(cell.name):
        found.append(_table(printed) if "table" in cell.options else _text(printed))
    for frame in frames:
        if len(frames) > 1:
            found.append(_text(frame["label"]))
        # Black on transparent would vanish in a dark theme.
        svg = frame["text"].replace("<svg ", '<svg style="background: white" ', 1)
        found.append(_display({"image/svg+xml": svg, "text/plain": "<Figure>"}))
    return found


def _text(text: str) -> dict[str, Any]:
    return {"output_type": "stream", "name": "stdout", "text": text + "\n"}


def _table(printed: str) -> dict[str, Any]:
    def row(tag: str, values: list[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(value)}</{tag}>" for value in values) + "</tr>"

    header, *rows = split_table(printed)
    body = "".join(row("td", values) for values in rows)
    html = f"<table><thead>{row('th', header)}</thead><tbody>{body}</tbody></table>"
    return _display({"text/html": html, "text/plain": printed})


def _display(data: dict[str, str]) -> dict[str, Any]:
    return {"output_type": "display_data", "data": data, "metadata": {}}
