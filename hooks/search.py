"""The MkDocs events that give each language a search index of its own."""

import json
import logging
import re
from pathlib import Path
from typing import Any

import jieba
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import CombinedEvent, event_priority
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url, write_file

INDEX = "search/search_index.json"
REFERENCE_BOOST = 0.1  # a chapter comes before the pages that merely list its terms
_CODE, _SPAN = re.compile("<pre>.*?</pre>", re.S), re.compile("</?span[^>]*>")
jieba.setLogLevel(logging.WARNING)


def on_config(config: MkDocsConfig) -> None:
    """Teach the word splitter the glossary's terms; it would otherwise cut 过拟合 after 过."""
    glossary = (Path(config.docs_dir) / "reference" / "glossary.md").read_text(encoding="utf-8")
    for term in re.findall(r"[\u4e00-\u9fff]{2,}", glossary):
        jieba.add_word(term)


@event_priority(50)
def _show_plain_code(_context: Any, page: Page, **_: Any) -> None:
    """Hand the indexer code without its colours, whose markup would be most of its work."""
    page.meta["coloured"] = page.content or ""
    page.content = _CODE.sub(lambda code: _SPAN.sub("", code[0]), page.meta["coloured"])


@event_priority(-50)
def _restore_code(_context: Any, page: Page, **_: Any) -> None:
    page.content = page.meta.pop("coloured")


on_page_context = CombinedEvent(_show_plain_code, _restore_code)


def on_post_page(output: str, page: Page, **_: Any) -> str:
    """Point a Chinese page's scripts at zh/, where the theme then looks for the index."""
    if not page.url.startswith("zh/"):
        return output
    base = get_relative_url("zh/", page.url).rstrip("/")
    return re.sub(r'(id="__config".*?"base": ")[^"]*', rf"\g<1>{base}", output, count=1)


@event_priority(-200)  # after the translation plugin has merged the indexes
def on_post_build(config: MkDocsConfig) -> None:
    site = Path(config.site_dir)
    index = json.loads((site / INDEX).read_text(encoding="utf-8"))
    editions: dict[str, list[dict[str, Any]]] = {"": [], "zh/": []}
    for entry in index["docs"]:
        prefix = "zh/" if entry["location"].startswith("zh/") else ""
        entry["location"] = entry["location"].removeprefix(prefix)
        entry["text"] = _without_tex(entry["text"])
        if entry["location"].startswith("reference/"):
            entry["boost"] = REFERENCE_BOOST
        editions[prefix].append(entry)
    for prefix, entries in editions.items():
        text = json.dumps({**index, "docs": entries}, ensure_ascii=False, separators=(",", ":"))
        write_file(text.encode(), str(site / prefix / INDEX))


def _without_tex(text: str) -> str:
    """Search results are not typeset, so keep only the formulas that read as plain text."""
    text = re.sub(r"\\\(([^\\{^_]*)\\\)", r"\1", text)
    return re.sub(r"\\\(.*?\\\)|\\\[.*?\\\]", "…", text, flags=re.S)
