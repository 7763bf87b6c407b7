"""The teacher's words as HTML for the reports. Nothing that a student typed may come here."""

import json
import subprocess
from pathlib import Path

from markdown import Markdown
from turbohtml import parse_fragment

from builder import npm
from builder.grading import GradingError
from builder.grading.words import say

_MARKDOWN = Markdown(
    extensions=["attr_list", "tables", "pymdownx.arithmatex"],
    extension_configs={"pymdownx.arithmatex": {"generic": True}},
)
# MathML would need no fonts, but Chromium shows its \mathbb and \mathbf as plain letters.
_FONTS = "--loader:.woff2=dataurl", "--loader:.woff=empty", "--loader:.ttf=empty"


def as_html(texts: dict[str, str], language: str) -> tuple[dict[str, str], str]:
    """Return each piece of Markdown typeset, and the styles that its formulas need."""
    roots = {key: parse_fragment(_MARKDOWN.reset().convert(text)) for key, text in texts.items()}
    for link in [link for root in roots.values() for link in root.select("a")]:
        link.unwrap()  # a report lies outside the site
    style = b""
    if formulas := [each for root in roots.values() for each in root.select(".arithmatex")]:
        if problem := npm.install():
            raise GradingError(say(language, "no_npm", problem))
        tex = json.dumps([(each.text.strip()[2:-2], each.tag == "div") for each in formulas])
        script = Path(__file__).with_name("typeset.js")
        typeset = json.loads(subprocess.check_output(["node", script], input=tex.encode()))
        for formula, html in zip(formulas, typeset, strict=True):
            formula.set_inner_html(html)
        style = npm.bundle(npm.MODULES / "katex/dist", "katex.css", *_FONTS)["katex.css"]
    return {key: root.inner_html for key, root in roots.items()}, style.decode()
