"""Find what a rendered page would get wrong in front of a reader."""

import re
from html import unescape

from hooks.errors import BookError, locate

_FORMULA = re.compile(r'<(span|div) class="arithmatex">\\[(\[](.*?)\\[)\]]</\1>', re.S)
_CODE = re.compile(r"<(code|pre)\b.*?</\1>", re.S)


def formulas(html: str) -> list[tuple[str, bool]]:
    """Return the TeX of each formula, and whether it is displayed."""
    return [(unescape(tex), tag == "div") for tag, tex in _FORMULA.findall(html)]


def check_page(path: str, source: str, html: str) -> None:
    """Raise on syntax that stayed raw, a formula in a heading, or an image without alt text."""
    text = _FORMULA.sub("\n", _CODE.sub("\n", html))
    if raw := re.search(r"[^\n>]*\$[^\n<]*", text):
        message = (
            f"stray $ in {unescape(raw[0])!r}: write $x$ without inner spaces, put blank lines "
            r"around $$, use \lvert in a table, and \$ for a dollar"
        )
        raise BookError(path, locate(source, unescape(raw[0])), message)
    if raw := re.search(r"[^\n>]*\{\{[^\n<]*", text):
        message = "a computed value needs spaces inside its braces, and must stay on one line"
        raise BookError(path, locate(source, unescape(raw[0])), message)
    for heading in re.findall(r"<h[1-6].*?</h[1-6]>", html):
        for tex, _ in formulas(heading):
            message = "a formula in a heading would show raw in the table of contents"
            raise BookError(path, locate(source, f"${tex}$"), message)
    for image in re.findall(r"<img\b[^>]*>", text):
        if not re.search(r'\balt="\s*[^"\s]', image):
            raise BookError(path, locate(source, image), "an image needs alt text")
