"""Give each common mistake an address, and list them all."""

import re
from collections.abc import Iterable
from itertools import count

from hooks.chapter import Chapter
from hooks.prose import expand, labels
from hooks.schedule import Results

_BOX = re.compile(r'^ *!!! mistake "(?:[^:：“]*[:：] *)?(.*)" *$', re.M)


def add_anchors(html: str) -> str:
    numbers = count(1)
    opening = '<div class="admonition mistake"'
    return re.sub(opening, lambda _: f'{opening} id="mistake-{next(numbers)}"', html)


def index(chapters: Iterable[tuple[str, Chapter, Results]]) -> str:
    """Return a section for each chapter that has mistakes; a chapter comes with its address."""
    sections = []
    for address, chapter, results in chapters:
        claims = [
            claim
            for part in chapter.prose
            if _BOX.search(part.text)
            for claim in _BOX.findall(
                expand(chapter.path, part, results.values.get(part.after, {}), labels(chapter))
            )
        ]
        if claims:
            items = (f"- [{c}]({address}#mistake-{n})" for n, c in enumerate(claims, 1))
            sections.append(f"## {chapter.title}\n\n" + "\n".join(items))
    return "\n\n".join(sections)
