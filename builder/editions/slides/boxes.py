"""Set a box for the room: open, a step at a time, and with its answers held back."""

from collections.abc import Iterator
from copy import deepcopy

from turbohtml import Element

from builder.chapter import tree
from builder.editions.slides.choice import Block, mark, with_twins
from builder.editions.slides.sentences import is_aside, joined, runs_on, sentences

_PARAGRAPH = "p:not(.admonition-title, .term-anchors, :has(> .equation-anchor))"


def opened(block: Block, *, is_set: bool) -> tuple[Element, str]:
    """Return a box as its slides have it, and the notes on it. One that `is_set` has no answers."""
    box = deepcopy(block.parts[0].elements[0])
    for title in box.select(":scope > summary"):
        title.add_class("admonition-title").tag = "p"
    box.add_class("admonition").tag = "div"
    nodes = with_twins(block.node.children, block.english.children)
    marks = [mark(*pair) for pair in nodes if isinstance(pair[0], tree.Paragraph)]
    paragraphs = zip(box.select(f":scope > {_PARAGRAPH}"), marks, strict=False)
    notes = [paragraph.extract() for paragraph, word in [*paragraphs] if word is False]
    for cell in block.node.find(tree.Cell):
        name = cell.name
        if "solves" in cell.options:
            box.remove(f'[id="cell-{name}"], [data-output="{name}"], [id="figure-{name}"]')
        elif not is_set and box.select(f'[data-output="{name}"], [id="figure-{name}"]'):
            box.remove(f'[id="cell-{name}"]')  # its result says enough
    for part in box.select(".answers"):
        _hold_back(part) if is_set else _reveal(part)
    box.remove(".solution, .hint:not(.answer-key), details.code, .excerpt, .term-anchors")
    notes += [detour.extract() for detour in box.select("details:not(details details)")]
    for reason in box.select(".why > p") if not is_set else []:
        reason.set_inner_html(joined(s.inner_html for s in sentences(reason) if not is_aside(s)))
    if box.matches(".proof, .example"):
        notes += _in_steps(box)
    for note in notes:
        note.attrs["open"] = ""
    return box, "".join(note.html for note in notes)


def _hold_back(part: Element) -> None:
    part.remove(".answer-key")
    for element in [part, *part.select(".choice")]:
        element.remove_class("right")
        for name in [name for name in element.attrs if name.startswith("data-")]:
            if name != "data-kind":
                del element.attrs[name]


def _reveal(part: Element) -> None:
    """One step marks the right choices, or fills the blank. The next gives the reason."""
    del part.attrs["data-question"]  # which would bring the page's inputs
    for blank, value in zip(part.select(".blank"), part.select(".lead .value"), strict=False):
        blank.append(deepcopy(value))
        value.unwrap()
    for reason in part.select(".why.right"):
        if reason.text.strip() != reason.select(".lead")[0].text:
            part.append(deepcopy(reason).remove("details, figure, .cell").add_class("step"))


def _in_steps(box: Element) -> list[Element]:
    """Make a step of each sentence, with its formula or table. Return the asides."""
    title = box.select(":scope > .admonition-title")
    children = box.select(":scope > :not(.admonition-title)")
    steps: list[list[Element]] = []
    asides, last = [], None
    for child in children:
        is_sentence = child.matches(_PARAGRAPH)
        for piece in sentences(child) if is_sentence else [child]:
            if is_sentence and is_aside(piece):
                asides.append(piece)
                continue
            if last is None or "figure" in (piece.tag, last.tag):
                steps.append([])
            elif is_sentence and last.has_class("arithmatex"):
                steps += [] if runs_on(last, piece) else [[]]
            elif is_sentence and not (box.has_class("example") and steps == [[last]]):
                steps.append([])  # an example takes two sentences to state
            steps[-1].append(last := piece)
    box.set_inner_html("".join(e.html for e in title) + "".join(_written(steps)))
    return asides


def _written(steps: list[list[Element]]) -> Iterator[str]:
    for step in steps:
        html = "".join(piece.html for piece in step)
        is_named = len(step) == 1 and step[0].inner_html.startswith("<strong>")
        name = "step named" if is_named else "step"
        yield html if step[0].tag == "figure" else f'<div class="{name}">{html}</div>'


def around_figures(box: Element) -> Iterator[Element]:
    """Yield each figure by itself, between copies of the box that hold the rest. A question's
    figures come first, since the room must see them before it is asked."""
    if box.select(".answers"):
        yield from [figure.extract() for figure in box.select("figure")]
    empty = deepcopy(box).remove(":scope > :not(.admonition-title)")
    empty.attrs.pop("id", None)
    current = deepcopy(box).remove(":scope > :not(.admonition-title)")
    for child in [*box.select(":scope > :not(.admonition-title)"), None]:
        if child is not None and child.tag != "figure":
            current.append(child.extract())
            continue
        if current.select(":scope > :not(.admonition-title)"):
            yield current
            current = deepcopy(empty)
        if child is not None:
            yield child
