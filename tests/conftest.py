"""The outside tools that tests need, the built site, and a browser to read it with."""

import gc
import importlib
import os
import shutil
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from filelock import FileLock

ROOT = Path(__file__).parents[1]
PATIENCE = 180_000  # milliseconds that a test waits for a condition, even on a busy machine
SAMPLE = "index,progress,bernoulli,overfitting,glossary,mistakes,downloads,theory"
# Files start in this order, and the library's small ones come last, so that the cores end together.
# The first to need a build makes it, and the others that need it come late enough not to wait.
FIRST = [
    "tests/editions/test_pdf.py",
    "tests/site/test_every_page.py",
    "tests/live/test_chapters.py",
    "tests/builder/",
    "tests/test_install.py",
    "tests/grading/",
    "tests/live/",
    "tests/site/",
    "tests/editions/",
    "tests/test_",
    "tests/identities/",
]

# The tests run side by side, one a core, and NumPy's own threads would only get in their way.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")

gc.set_threshold(100_000)  # these two save time, for the reasons in mkdocs_hook.py
sys.modules.setdefault("rfc3987_syntax", None)

# Collecting a module's doctests before its package is imported would load the module twice.
for package in ROOT.glob("slm_core/*/__init__.py"):
    importlib.import_module(f"slm_core.{package.parent.name}")


def pytest_addoption(parser):
    parser.addoption("--sweeps", action="store_true", help="also run the exhaustive, slow tests")
    parser.addoption("--site", type=Path, help="test this build of the site, and make none")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--sweeps"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("sweep")])
        items[:] = [item for item in items if not item.get_closest_marker("sweep")]
    items.sort(key=lambda item: [*map(item.nodeid.startswith, FIRST), True].index(True))


def in_sweeps(*values):
    """A further case of a slow test, which runs only with --sweeps."""
    return pytest.param(*values, marks=pytest.mark.sweep)


def require(names, remedy):
    """Return the path of the first of these programs on PATH; else skip, or in CI fail."""
    for path in filter(None, map(shutil.which, names)):
        return path
    stop = pytest.fail if os.environ.get("CI") else pytest.skip
    stop(f"{names[0]} is not on PATH. {remedy}")


@pytest.fixture(scope="session")
def npm():
    return require(["npm"], "Install Node.js, for instance with `apt install npm`.")


@pytest.fixture(scope="session")
def chromium():
    from builder.editions.browser import BROWSERS  # the library's tests run without Playwright

    names = list(map(os.path.expandvars, BROWSERS))
    return require(names, "Install it, for instance with `apt install chromium`.")


@pytest.fixture(scope="session")
def git():
    return require(["git"], "Install it, for instance with `apt install git`.")


@pytest.fixture(scope="session")
def made_once(request, tmp_path_factory):
    """Fills a folder from the book, once for all of the run's processes.

    That is the whole book with --sweeps, and otherwise SAMPLE, unless CHAPTERS names other pages.
    """
    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if hasattr(request.config, "workerinput") else shared
    chapters = os.environ.get("CHAPTERS") or ("" if request.config.option.sweeps else SAMPLE)

    def make(name, fill):
        folder = shared / name / "book"
        with FileLock(shared / f"{name}.lock"), pytest.MonkeyPatch.context() as patch:
            patch.setenv("CHAPTERS", chapters)
            if not (shared / name / "done").exists():
                folder.mkdir(parents=True, exist_ok=True)
                fill(folder)
                (shared / name / "done").touch()
        return folder

    return make


@pytest.fixture(scope="session")
def site(npm, made_once, request):
    """The folder of a strict build."""

    def build(folder):
        if given := request.config.option.site:
            shutil.copytree(given, folder, dirs_exist_ok=True)
            return
        command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", folder]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
        if done.returncode:
            pytest.fail(f"The strict build failed:\n{done.stdout}{done.stderr}", pytrace=False)

    return made_once("host", build)


@pytest.fixture(scope="session")
def addresses(site):
    """The address of every page that is built in full, relative to the site's."""
    built = [p for p in site.rglob("index.html") if b'class="left-out"' not in p.read_bytes()]
    return sorted(path.relative_to(site).as_posix().removesuffix("index.html") for path in built)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def site_url(site):
    """The site's address on loopback. It has a sub-path, which absolute links would miss."""
    handler = partial(QuietHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.shutdown()


@pytest.fixture(scope="module")  # Playwright's event loop must be gone before other tests need one
def browser(chromium):
    """A Chromium that can reach nothing but loopback."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)

    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    # The address bar's popups would take a second in each test. The others are Playwright's own
    # choices, which this switch replaces.
    unwanted = (
        "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PaintHolding,HttpsUpgrades,"
        "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,MediaRouter,"
        "AvoidCorsURLLoaderRestartOnRedirect,ThirdPartyStoragePartitioning,AimEnabled"
    )
    shell = shutil.which("chromium-headless-shell")  # the same engine, with no window to draw
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(
            executable_path=shell or chromium, args=[offline, unwanted, "--no-proxy-server"]
        )
        launched.on("context", lambda context: context.set_default_timeout(PATIENCE))
        yield launched
