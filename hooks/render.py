"""Put a run's results back into a chapter's Markdown."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from textwrap import indent

from hooks import prose
from hooks.chapter import Cell, Chapter, Excerpt, Prose
from hooks.excerpts import read_excerpt
from hooks.execute import Output
from hooks.figures import FIGURE, check_figures, figure_markup, frames_of
from hooks.schedule import Results


def render(
    chapter: Chapter,
    results: Results,
    root: Path,
    publish: Callable[[str], str],
    words: Mapping[str, str],
) -> str:
    """Return the Markdown for the site. `words` holds the titles of folded cells."""
    check_figures(chapter, results.outputs)
    numbers = prose.labels(chapter)
    starts = {cell.name: cell.options.get("start") for cell in chapter.cells}

    def figure(match: re.Match[str]) -> str:
        frames = frames_of(results.outputs[match["cell"]])
        return figure_markup(match, frames, starts[match["cell"]], publish)

    pieces = []
    for part in chapter.parts:
        if isinstance(part, Prose):
            text = prose.expand(chapter.path, part, results.values.get(part.after, {}), numbers)
            pieces.append(FIGURE.sub(figure, text))
        elif isinstance(part, Cell):
            block = _cell(part, results.outputs.get(part.name, []), words)
            pieces.append(indent(block, part.indent))
        elif isinstance(part, Excerpt):
            code = read_excerpt(root, chapter.path, part)
            pieces.append(indent(fence(code, ".python .excerpt .no-copy"), part.indent))
        else:
            pieces.append(part.text)
    return "\n".join(pieces)


def fence(text: str, classes: str) -> str:
    """Return a code block that shows `text` as it is, whatever it holds."""
    marker = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    text = re.sub(r"(?m)^([> \t]*)(;*-+8<-+)", r"\1;\2", text)  # else it would include a file
    return f"\n{marker}{{{classes}}}\n{text}\n{marker}\n"


def _cell(cell: Cell, outputs: Sequence[Output], words: Mapping[str, str]) -> str:
    if "raises" in cell.options:
        kind = ".raises .no-copy"
    else:
        kind = ".norun" if "norun" in cell.options else ".cell"
    block = fence(cell.code, f".python {kind}")
    if "fold" in cell.options:
        title = words["plotting_code" if frames_of(outputs) else "folded_code"]
        block = f'\n??? code "{title}"\n{indent(block, "    ")}'
    printed = "".join(output["text"] for output in outputs if output["kind"] != "figure")
    # A progress bar redraws its line after each carriage return; the last state stays.
    printed = re.sub(r"(?m)^.*\r(?!\n)", "", printed).rstrip()
    return block + fence(printed, ".text .output .no-copy") if printed else block
