"""The site's scripts and styles, against the oldest browsers that package.json lists."""

import json
import subprocess
from fnmatch import fnmatch

import pytest
from playwright.sync_api import expect

from tests.conftest import ROOT

# What an older browser lacks, and why a reader there loses nothing that matters.
HARMLESS = {
    # Finish, which is ignored where it is unknown. A phone has no cursor.
    "*.css": """accent-color, cursor: help, cursor: pointer, cursor: zoom-in, :backdrop, resize,
        overscroll-behavior, scrollbar-color, scrollbar-gutter, scrollbar-width, text-wrap, contain,
        -webkit-tap-highlight-color, text-size-adjust, backface-visibility, overflow-wrap: anywhere,
        @page, size, color-adjust, print-color-adjust: exact, page-break-after: avoid""",
    # Its rule stands alone, and without it the browser draws its own ring.
    "*/live.css": ":focus-visible",
    # On paper, a page may then break at a worse place, and a figure be larger.
    "*/paper.css": "break-after: avoid, break-before: avoid, orphans, widows, zoom",
    # reveal.js gives older forms of these too.
    "*/deck.css": ":fullscreen, dvh, zoom",
    "*/deck.js": "document.fullscreenElement",
    # CodeMirror asks before it uses each.
    "*/editor.js": """.getComposedRanges(), .getTextFormats(), .isInputPending(), .timeRemaining(),
        .updateCharacterBounds(), .updateSelectionBounds(), .updateText(), Intl.Segmenter,
        cancelIdleCallback, requestIdleCallback, navigator.scheduling""",
    # Pyodide's parts for graphics, threads, stack switching and mounted folders, which no cell
    # reaches, or which it asks for first. The worker supplies Object.hasOwn.
    "*/pyodide*": """.createWritable(), .getDirectoryHandle(), .getFileHandle(), .removeEntry(),
        .grow(), .lockOrientation(), .unlockOrientation(), AbortSignal.any, Atomics, Atomics.wait,
        Error.stackTraceLimit, Object.hasOwn, OffscreenCanvas, WebAssembly.Exception,
        WebAssembly.Suspending, WebAssembly.Tag, WebAssembly.promising, clearImmediate,
        document.exitPointerLock, document.fullscreenElement, document.fullscreenEnabled,
        document.pointerLockElement, navigator.userActivation, navigator.vibrate, orientation,
        structuredClone, window.orientation""",
    # The runner's own method, the stand-in for Pyodide, and one that fflate asks for first.
    "*/worker.js": ".run(), Object.hasOwn, Error.captureStackTrace",
    "*/page.js": "navigator.connection",  # where there is none, no one has asked to save data
    # Search does without a dialog, and without knowing that a character is being composed.
    "*/book.js": ".showModal()",
    "*/search.js": "HTMLDialogElement.close, HTMLDialogElement.showModal, InputEvent.isComposing",
    # Safari 15.0 gives no such entry, and both allow for that.
    "*/place.js": "PerformanceNavigationTiming.type",
    "*/positions.js": "PerformanceNavigationTiming.type",
}


def too_new(*arguments):
    command = ["node", ROOT / "tests/site/too_new.mjs", *arguments]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def faults(*arguments):
    def excused(path):
        lists = (text for pattern, text in HARMLESS.items() if fnmatch(path, pattern))
        return {feature.strip() for feature in ",".join(lists).split(",")}

    found = too_new(*arguments).items()
    return [(path, name) for path, names in found for name in names if name not in excused(path)]


@pytest.mark.sweep
def test_no_published_script_or_style_needs_a_newer_browser(site):
    files = [file for file in site.glob("assets/**/*") if file.suffix in (".js", ".mjs", ".css")]
    files = [file for file in files if "frames" not in file.relative_to(site).parts]  # only data
    assert {"book.js", "editor.js", "katex.min.js", "deck.css"} <= {file.name for file in files}
    assert not faults(*files)


@pytest.mark.sweep
def test_our_scripts_use_no_newer_member(npm):
    # Printing and grading run in the author's Chromium alone.
    sources = ROOT.glob("builder/**/js/*.js")
    read = [file for file in sources if file.parent.parent.name not in ("print", "grading")]
    assert not faults("--sources", *read)


@pytest.mark.sweep
def test_the_check_finds_what_is_too_new_and_nothing_else(npm, tmp_path):
    samples = {
        "a.js": """class A { static {} }; new RegExp("(?<=a)b"); structuredClone([1].at(-1));
            Object.hasOwn(A, "b"); document.querySelector("p:has(a)"); "a".replaceAll("a", "");""",
        "b.css": """p:has(a) { color: color-mix(in srgb, red, blue); height: 1dvh; b { top: 0 } }
            @container (min-width: 1px) { :is(a, b) { inset: 0 } }
            @supports selector(:modal) { :modal { top: 0 } }""",
        "c.js": 'document.body.ariaLabel = ""; document.body.inert = !{ role: 1 }.role;',
    }
    for name, text in samples.items():
        (tmp_path / name).write_text(text)
    found = too_new(tmp_path / "a.js", tmp_path / "b.css") | too_new("--sources", tmp_path / "c.js")
    assert list(map(set, found.values())) == [
        {"syntax", "lookbehind", "structuredClone", ".at()", "Object.hasOwn", ":has"},
        {":has", "color-mix()", "dvh", "nesting", "@container"},
        {"ARIAMixin.ariaLabel", "HTMLElement.inert"},
    ]


@pytest.mark.parametrize("page", ["running-code.md", "running-code.zh.md"])
def test_the_manual_names_the_oldest_browsers(page):
    text = " ".join((ROOT / "docs/reference" / page).read_text("utf-8").split())
    for entry in json.loads((ROOT / "package.json").read_bytes())["browserslist"]:
        assert entry.replace("ios_saf", "safari").replace(" >=", "").capitalize() in text


def test_formulas_outlive_every_other_script_and_a_bad_formula(browser, site_url, page_with):
    address = site_url + page_with("arithmatex")
    bad = r'<span class="arithmatex">\(\nonsense\)</span><h1'

    def spoil(route):
        if route.request.url == address:
            route.fulfill(response=(got := route.fetch()), body=got.text().replace("<h1", bad, 1))
        elif route.request.resource_type == "script":
            needed = route.request.url.endswith(("katex.min.js", "typeset.js"))
            route.continue_() if needed else route.fulfill(body="(")
        else:
            route.continue_()

    with browser.new_context() as context:
        context.route("**/*", spoil)
        (page := context.new_page()).goto(address)
        assert page.locator(".arithmatex .katex").count() > 10
        assert page.locator("article .arithmatex:not(:has(.katex))").count() == 1


@pytest.mark.sweep
def test_search_opens_and_closes_where_a_dialog_has_no_methods(page, site_url):
    page.add_init_script(
        "for (const m of ['showModal', 'close']) delete HTMLDialogElement.prototype[m]"
    )
    page.goto(site_url)
    page.locator(".search-button").click()
    page.keyboard.type("overfitting")
    expect(page.locator("#__lookup li").first).to_be_in_viewport()
    page.locator("#__lookup form button").click()
    expect(page.locator("#__lookup")).to_be_hidden()
