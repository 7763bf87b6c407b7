"""Python starts, says why it cannot, or gets ready unasked for a reader who runs code."""

import pytest
from playwright.sync_api import expect

from tests.live.reader import PATIENCE

WASM, WORKER = "*.wasm", "worker.js*"
SIGN_IN = {"body": "<html>Sign in to the Wi-Fi</html>", "content_type": "text/html"}
RUNS_CODE = "localStorage['slm-book:runs-code:/book/'] = 'yes'"


def refused(route):
    route.abort()


def replaced(route):
    route.fulfill(**SIGN_IN)


def after(script):
    """Serve a worker that begins with `script`, as if its browser were another."""

    def serve(route):
        route.fulfill(body=f"{script};{route.fetch().text()}", content_type="text/javascript")

    return serve


def throwing(error, *functions):
    return after(
        "".join(f"WebAssembly.{f} = " for f in functions) + f"async () => {{throw {error}}}"
    )


FAILURES = [
    (WORKER, refused, "Could not download worker.js"),
    (WORKER, replaced, "Could not download worker.js"),
    ("pyodide-lock.json*", replaced, "Could not download pyodide-lock.json"),
    (WASM, refused, "Could not download pyodide.asm.wasm"),
    (WASM, replaced, "Could not download pyodide.asm.wasm"),
    ("pyodide.js", lambda route: route.fulfill(status=404), "Could not download pyodide.js"),
    ("python.zip*", replaced, "Could not download python.zip"),
    ("numpy*", replaced, "Could not download numpy"),
    (WORKER, after("newer syntax"), "This browser cannot run Python"),
    (WORKER, after("delete self.WebAssembly"), "This browser cannot run Python (WebAssembly)"),
    (
        WORKER,
        throwing("new WebAssembly.CompileError('opcode')", "compile", "compileStreaming"),
        "This browser cannot run Python (CompileError: opcode)",
    ),
    (WORKER, throwing("new RangeError('Out of memory')", "instantiate"), "for want of memory"),
]


@pytest.mark.sweep
def test_each_failure_to_start_has_its_message_and_a_retry(reader, subtests):
    reader.tab.clock.install()
    reader.open().write("mean", "print(6 * 7)")
    cell, context, button = reader.cell("mean"), reader.tab.context, "Run"
    for file, answer, message in FAILURES:
        with subtests.test(f"{file}: {message}"):
            context.route(f"**/{file}", answer)
            assert message in reader.run("mean", button=button)
        context.unroute_all(behavior="ignoreErrors")
        button = "Try again"
    reader.errors.clear()  # those of the workers that could not be read

    held = []
    for file, answer, message in [
        (WORKER, lambda route: held.append(route), "worker.js has stalled"),
        ("python_stdlib.zip", lambda route: held.append(route), "has stalled"),
        (WORKER, after("self.postMessage({kind: 'loading', bytes: 0}); close()"), "not answered"),
    ]:
        with subtests.test(f"{file}: {message}"):
            context.route(f"**/{file}", answer)
            reader.press("mean", "Try again")
            while cell.locator("[data-tone=busy]").count():
                reader.tab.wait_for_timeout(300)
                reader.tab.clock.run_for(15_000)
            assert message in reader.settled(cell)
        while held:
            held.pop().abort()
        context.unroute_all(behavior="ignoreErrors")

    # The wrong type is no failure.
    context.route(
        f"**/{WASM}", lambda r: r.fulfill(body=r.fetch().body(), content_type="text/plain")
    )
    assert reader.run("mean", button="Try again") == "Done."
    assert reader.output("mean").inner_text() == "42"


@pytest.mark.sweep
def test_an_ipad_gets_pyodides_guard_and_old_ios_its_missing_function(reader):
    code = "import pyodide_js\nprint(pyodide_js._module._PyEM_CountArgsPtr)"  # 0 with the guard
    reader.open().write("mean", code)
    reader.tab.evaluate(
        "void Object.defineProperties(navigator,"
        " {platform: {value: 'MacIntel'}, maxTouchPoints: {value: 5}})"
    )
    reader.tab.context.route(f"**/{WORKER}", after("delete Object.hasOwn"))
    assert reader.run("mean") == "Done."
    assert reader.output("mean").inner_text() == "0"


@pytest.mark.parametrize(
    "reason",
    [
        "",  # has run nothing
        f"{RUNS_CODE}; Object.defineProperty(navigator.connection, 'saveData', {{value: true}})",
        f"{RUNS_CODE}; sessionStorage['slm-book:runs-code:/book/'] = 'alive'",  # the tab died
    ],
)
@pytest.mark.sweep
def test_python_is_not_fetched_unasked(reader, reason):
    reader.tab.add_init_script(reason)
    reader.open().cell("steps").scroll_into_view_if_needed()
    reader.tab.wait_for_load_state("networkidle")
    assert not reader.tab.workers and "worker.js" not in reader.fetched()


@pytest.mark.sweep
def test_a_reader_who_ran_code_finds_the_next_page_ready(reader):
    assert reader.open().run("mean") == "Done."
    reader.write("fit", "while True:\n    pass")  # which is not to be run unasked
    held = []  # nor does a slow package hold up a run
    reader.tab.context.route("**/pandas*", lambda route: held.append(route))
    with reader.tab.context.expect_event("request", lambda r: "/pandas" in r.url, timeout=PATIENCE):
        reader.open("zh/")
    expect(reader.tab.locator("[data-tone=busy]")).to_have_count(0)
    reader.write("mean", "import sys\nprint('matplotlib.pyplot' in sys.modules)", "编辑")
    assert reader.run("mean", button="运行") == "运行完毕。"
    assert reader.output("mean").inner_text() == "True"
    held.pop().abort()


@pytest.mark.sweep
def test_an_endless_rehearsal_gives_way(reader):
    def endless(route):
        page = route.fetch().text().replace("values = [1, 2, 3]\\n", "while True: pass\\n")
        assert "while True" in page
        route.fulfill(body=page, content_type="text/html")

    reader.tab.add_init_script(RUNS_CODE)
    reader.tab.route("**/book/", endless)
    with reader.tab.context.expect_event("request", lambda r: "/pandas" in r.url, timeout=PATIENCE):
        reader.open()  # the first cell is in sight, so the last import comes after it
    assert reader.run("size") == "Done."
