"""The MkDocs events that run the chapters and check the pages."""

import logging
import re
import sys
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url, meta

sys.path.insert(0, str(Path(__file__).parents[1]))  # MkDocs loads this file outside its package

from hooks import katex
from hooks.build import Build, is_selected
from hooks.errors import BookError
from hooks.inspect_page import check_page, formulas
from hooks.links import DeadLinks
from hooks.page_cache import PageCache
from hooks.render import fence, render

log = logging.getLogger("mkdocs.hooks")
# At INFO, this plugin repeats every translated setting.
logging.getLogger("mkdocs.plugins.mkdocs_static_i18n").setLevel(logging.WARNING)
serving = False
build: Build
page_cache: PageCache


def on_startup(command: str, **_: Any) -> None:
    global serving
    serving = command == "serve"


@event_priority(-101)  # after the translation plugin has set the language
def on_config(config: MkDocsConfig) -> None:
    if not is_selected(""):
        config.validation.nav.omitted_files = config.validation.nav.not_found = logging.DEBUG
    captions = config.mdx_configs.setdefault("pymdownx.blocks.caption", {})
    captions["types"] = [{"name": "figure-caption", "prefix": config.extra["words"]["figure"]}]
    if "katex_cdn" in config.extra:  # the second language of one build
        return
    if problem := katex.install():
        if katex.required():
            raise PluginError(f"KaTeX is required in this build, but {problem}.")
        log.info("The formulas went unchecked and KaTeX will load from a CDN: %s.", problem)
    config.extra["katex_cdn"] = problem and {
        "style": katex.cdn_attributes("katex.min.css", "href"),
        "script": katex.cdn_attributes("katex.min.js", "src"),
    }


@event_priority(-101)  # after the translation plugin has chosen the pages
def on_files(files: Files, config: MkDocsConfig) -> None:
    global build, page_cache
    root = Path(config.config_file_path).parent
    build = Build(root, Path(config.docs_dir), Path(config.site_dir))
    page_cache = PageCache(build, config, files)
    DeadLinks(_report_link).install()
    build.run([file.src_uri for file in files.documentation_pages()])
    if config.theme["language"] == "en":
        for fault in build.twin_faults(config.extra["english_only"]):
            log.warning(fault)  # fails a strict build, and lets `mkdocs serve` go on
    if not config.extra["katex_cdn"]:
        katex.copy_to(build.site)
    _stop_on_errors()


def _report_link(name: str, link: str, message: str) -> None:
    target = link.partition("#")[0]
    if not target or is_selected(target):
        build.report(name, f"({link})", message)


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, **_: Any) -> str:
    name = page.file.src_uri
    page_cache.attach(page, markdown)
    title = "".join(re.findall(r"(?m)^# [^{\n]*", markdown)[:1]) + "\n"
    if name in build.results:

        def publish(svg: str) -> str:
            return get_relative_url(build.publish_figure(svg), page.url)

        chapter, results = build.chapters[name], build.results[name]
        try:
            text = render(chapter, results, build.root, publish, config.extra["words"])
            return meta.get_data(text)[0]
        except BookError as error:
            build.fail(name, error)
    return title + fence(str(build.failures[name]), ".text") if name in build.failures else title


def on_page_content(html: str, page: Page, **_: Any) -> None:
    name = page.file.src_uri
    build.formulas |= dict.fromkeys(formulas(html), name)
    try:
        check_page(build.path(name), build.source(name), html)
    except BookError as error:
        build.errors.append(error)


def on_post_build(config: MkDocsConfig) -> None:
    if not config.extra["katex_cdn"]:
        complaints = katex.check(list(build.formulas))
        for ((tex, _), name), complaint in zip(build.formulas.items(), complaints, strict=True):
            if complaint:
                build.report(name, tex, complaint)
    _stop_on_errors()


def _stop_on_errors() -> None:
    """Fail the build; under ``mkdocs serve``, print the errors and keep serving."""
    message = "\n".join(map(str, build.errors))
    build.errors.clear()
    if message and not serving:
        raise PluginError(message)
    if message:
        log.error(message)
