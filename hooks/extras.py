"""The MkDocs events for what is made from the chapters: notebooks, downloads and the mistakes."""

import json
import re
import shutil
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import event_priority
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url, write_file

from hooks import mistakes
from hooks.build import Build, english_name, is_selected
from hooks.errors import BookError
from hooks.notebooks import notebook, notebook_name, packages
from hooks.wheel import build_wheel, prune_wheels

chapters: list[Page] = []
wheel: Path


def _build(config: MkDocsConfig) -> Build:
    book: Any = config.plugins["hooks/book.py"]
    return book.build


def on_nav(nav: Navigation, config: MkDocsConfig, **_: Any) -> None:
    global wheel
    build = _build(config)
    chapters[:] = [
        page
        for page in nav.pages
        if Path(name := page.file.src_uri).parent.parts[:1] not in ((), ("reference",))
        and name in build.results
    ]
    wheel = build_wheel(build.root)
    if is_selected(""):
        prune_wheels(wheel)
    (build.site / "downloads").mkdir(exist_ok=True)
    shutil.copyfile(wheel, build.site / "downloads" / wheel.name)
    _write_notebooks(nav, config)


def _write_notebooks(nav: Navigation, config: MkDocsConfig) -> None:
    build = _build(config)
    # A page that still lacks its translation keeps its English notebook.
    pages = [p for p in chapters if p.url.startswith("zh/") == p.file.src_uri.endswith(".zh.md")]
    addresses = {english_name(p.file.src_uri): notebook_name(p.file.src_uri) for p in chapters}
    if config.site_url:
        addresses = {english_name(p.file.src_uri): p.canonical_url or "" for p in nav.pages}
    with ZipFile(build.site / _notebooks_zip(config), "w", ZIP_DEFLATED) as archive:
        archive.write(wheel, f"notebooks/{wheel.name}")
        for page in pages:
            name = page.file.src_uri
            chapter = build.chapters[name]
            source = f"{config.site_url}downloads/" if config.site_url else "./"
            needs = " ".join([source + wheel.name, *packages(chapter)])
            preface = config.extra["words"]["notebook_preface"].format(needs=needs)
            try:
                data = notebook(name, chapter, build.results[name], build.root, addresses, preface)
            except BookError:
                continue  # the page itself reports it
            text = json.dumps(data, indent=1, ensure_ascii=False)
            write_file(text.encode(), str(build.site / "notebooks" / notebook_name(name)))
            archive.writestr(f"notebooks/{notebook_name(name)}", text)


def _notebooks_zip(config: MkDocsConfig) -> str:
    return f"downloads/notebooks-{config.theme['language']}.zip"


@event_priority(-10)  # after the cells' results are in
def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, **_: Any) -> str:
    build = _build(config)
    if "<!-- mistakes -->" in markdown:
        names = [chapter.file.src_uri for chapter in chapters]
        found = [
            (f"../{english_name(name)}", build.chapters[name], build.results[name])
            for name in names
            if name not in build.failures
        ]
        markdown = markdown.replace("<!-- mistakes -->", mistakes.index(found))
    if "<!-- downloads -->" in markdown:
        markdown = markdown.replace("<!-- downloads -->", _downloads(page, config))
        markdown = markdown.replace("WHEEL", wheel.name)
    return markdown


def _downloads(page: Page, config: MkDocsConfig) -> str:
    files = {"wheel": f"downloads/{wheel.name}", "notebooks": _notebooks_zip(config)}
    if config.extra["editions"]:
        files["pdf"] = f"downloads/book-{config.theme['language']}.pdf"
        files["offline"] = "downloads/book-offline.zip"
    return "\n".join(
        f'- <a href="{get_relative_url(url, page.url)}" download>{config.extra["words"][kind]}</a>'
        for kind, url in files.items()
    )


def on_page_content(html: str, page: Page, **_: Any) -> str:
    if page in chapters:
        page.meta["notebook"] = f"notebooks/{notebook_name(page.file.src_uri)}"
    html = mistakes.add_anchors(html)
    if page.present_anchor_ids is not None:
        page.present_anchor_ids |= set(re.findall(r'id="(mistake-\d+)"', html))
    return html
