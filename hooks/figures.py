"""Turn a cell's figures into an image or a slider with its caption."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from html import unescape
from textwrap import dedent, indent

from hooks.chapter import Chapter
from hooks.errors import BookError
from hooks.execute import Output
from hooks.prose import escape

FIGURE = re.compile(
    r"^(?P<indent> *)!\[(?P<alt>(?:(?!\n\n).)*?)\]"
    r'\(cell:(?P<cell>[^\s)]+)(?: +"(?P<label>[^"]*)")?\)(?P<caption>[^\n]*(?:\n *\S[^\n]*)*)',
    re.M | re.S,
)


def frames_of(outputs: Sequence[Output]) -> list[Output]:
    return [output for output in outputs if output["kind"] == "figure"]


def check_figures(chapter: Chapter, outputs: Mapping[str, Sequence[Output]]) -> None:
    """Raise unless the figures that the cells draw and those that the prose shows match."""
    shown = set()
    for prose in chapter.prose:
        for match in FIGURE.finditer(prose.text):
            frames = frames_of(outputs.get(match["cell"], []))
            problem = ""
            if not frames:
                problem = f"no cell named {match['cell']!r} draws a figure"
            elif not match["alt"].strip() or not match["caption"].strip():
                problem = "a figure needs alt text and a caption"
            elif len(frames) > 1 and not (match["label"] and all(f["label"] for f in frames)):
                problem = f"{len(frames)} figures make a slider; it and each frame need a label"
            if problem:
                line = prose.line + prose.text.count("\n", 0, match.start())
                raise BookError(chapter.path, line, problem)
            shown.add(match["cell"])
    for cell in chapter.cells:
        labels = [frame["label"] for frame in frames_of(outputs[cell.name])]
        if labels and cell.name not in shown:
            message = f"this cell's figure is never shown; add ![alt text](cell:{cell.name})"
            raise BookError(chapter.path, cell.line, message)
        if "start" in cell.options and cell.options["start"] not in labels:
            raise BookError(chapter.path, cell.line, f"start must be one of {labels}")


def figure_markup(
    match: re.Match[str], frames: Sequence[Output], start: str | None, publish: Callable[[str], str]
) -> str:
    """Return the markup for a figure paragraph; `publish` stores an SVG and gives its address."""
    urls = [publish(frame["text"]) for frame in frames]
    labels = [frame["label"] for frame in frames]
    index = labels.index(start) if start else 0
    width, height = frames[index]["size"]
    html = (
        f'<img class="plot" src="{urls[index]}" alt="{_attribute(match["alt"])}" '
        f'width="{width}" height="{height}" loading="lazy">'
    )
    if len(frames) > 1:
        data = escape(json.dumps(list(zip(labels, urls, strict=True))))
        label, shown = _attribute(match["label"]), escape(labels[index])
        html += (
            f'<span class="slider"><label hidden>{label} <input type="range" min="0" '
            f'max="{len(frames) - 1}" value="{index}" autocomplete="off" data-frames="{data}">'
            f"</label> <span>{shown}</span></span>"
        )
    caption = dedent(match["caption"]).strip()
    return indent(f"{html}\n/// figure-caption\n{caption}\n///", match["indent"])


def _attribute(text: str) -> str:
    return escape(unescape(" ".join(text.split())))
