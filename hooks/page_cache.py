"""Spare MkDocs the rendering of a page whose Markdown and surroundings are as they were."""

import os
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink, get_toc

from hooks.build import Build
from hooks.cache import Cache


class PageCache:
    """One entry a page address, which holds what `Page.render` sets."""

    def __init__(self, build: Build, config: MkDocsConfig, files: Files) -> None:
        self.build = build
        settings = [Path(config.config_file_path), *sorted(Path(__file__).parent.glob("*.py"))]
        self.cache = Cache(build.root / ".cache" / "pages", settings)
        # A link's address, and whether it is reported, depend on these.
        self.targets = ([(file.src_uri, file.url) for file in files], os.environ.get("CHAPTERS"))

    def attach(self, page: Page, markdown: str) -> None:
        """Make the page render through the cache, unless it draws on other files."""
        if ":::" in markdown or "--8<--" in markdown:
            return
        name, render = sha256(page.url.encode()).hexdigest(), page.render

        def cached_render(config: MkDocsConfig, files: Files) -> None:
            key = self.cache.key(page.markdown, self.targets)
            if (entry := self.cache.load(name)) and entry["key"] == key:
                _restore(page, entry, files)
                return
            errors = len(self.build.errors)
            render(config, files)
            if len(self.build.errors) == errors:  # a dead link must be reported every time
                self.cache.store(name, {"key": key, **_describe(page)})

        vars(page)["render"] = cached_render


def _describe(page: Page) -> dict[str, Any]:
    def tokens(items: Iterable[AnchorLink]) -> list[dict[str, Any]]:
        return [
            {
                "name": item.title,
                "id": item.id,
                "level": item.level,
                "children": tokens(item.children),
            }
            for item in items
        ]

    return {
        "content": page.content,
        "toc": tokens(page.toc),
        "title": page._title_from_render,
        "anchors": sorted(page.present_anchor_ids or ()),
        "links": {file.src_uri: links for file, links in (page.links_to_anchors or {}).items()},
    }


def _restore(page: Page, entry: dict[str, Any], files: Files) -> None:
    page.content, page.toc = entry["content"], get_toc(entry["toc"])
    page._title_from_render = entry["title"]
    page.present_anchor_ids = set(entry["anchors"])
    page.links_to_anchors = {files.src_uris[name]: links for name, links in entry["links"].items()}
