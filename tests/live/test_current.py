"""Whatever the reader changes, a result is the present code's or says that it is not."""

import math
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.live.reader import PATIENCE

STALE = """() => [...document.querySelectorAll("[data-live-state=stale]")].map((result) => {
  const { output, liveOutput, figure } = result.dataset;
  return output ?? liveOutput ?? figure ?? result.previousSibling.previousSibling.dataset.figure;
})"""


def stale(reader):
    return reader.tab.evaluate(STALE)


def quoted(reader):
    """The passages that say that their numbers are the book's."""
    noted = "[data-after]:has(.live-quoted), [data-after]:has(+ .live-quoted)"
    return [passage.get_attribute("data-after") for passage in reader.tab.locator(noted).all()]


def copied(reader, name, folder):
    """What the copied script prints."""
    reader.press(name, "Copy")
    expect(reader.cell(name)).to_contain_text("Copied with", timeout=PATIENCE)
    script = reader.tab.evaluate("navigator.clipboard.readText()")
    return subprocess.check_output([sys.executable, "-c", script], cwd=folder, text=True).strip()


def test_typing_marks_what_it_may_reach_without_python(reader, subtests):
    reader.open()
    assert stale(reader) == quoted(reader) == []
    for code, marked in [
        ("print('hello')", []),
        ("values.append(4)", ["powers", "steps"]),
        ("values = [\n  7]", ["powers", "steps"]),
        ("def sum(items):\n    return 0", ["beside"]),
    ]:
        with subtests.test(code):
            reader.write("mean", code)
            assert stale(reader) == ["mean", *marked]
    reader.press("mean", "Reset")
    reader.write("double", "def double(n):\n    read = n\n    return read + n")
    assert stale(reader) == quoted(reader) == []

    reader.write("data", "import numpy as np\nvalues = [5]")
    everything = stale(reader)
    assert {"data", "mean", "powers", "steps"} <= set(everything) and "size" not in everything
    assert quoted(reader) == ["mean", "mean"]  # a paragraph and a displayed formula
    expect(reader.tab.locator("p", has_text="The largest is 3")).to_contain_text("the book's")
    assert "after" not in reader.tab.locator("div[data-after]").text_content()
    with subtests.test("a restored edit"):
        assert stale(reader.open()) == everything
    with subtests.test("another tab, Reset and Undo"):
        other = reader.tab.context.new_page()
        other.goto(reader.url + "zh/")
        reader.press("data", "Reset")
        assert stale(reader) == []
        expect(other.locator(".live-note, .live-quoted")).to_have_count(0)
        reader.press("data", "Undo")
        assert stale(reader) == everything
        expect(other.get_by_role("button", name="更新")).to_have_count(len(everything))
    assert "worker.js" not in reader.fetched()


@pytest.mark.sweep
def test_results_verdicts_and_copies_follow_the_code(reader, subtests, tmp_path):
    reader.open()
    with subtests.test("a run tells exactly what an edit reaches"):
        code = reader.cell("data").locator("pre").text_content()
        reader.write("data", code.replace("total", "sum"))
        assert "mean" in stale(reader)
        reader.run("data")
        assert stale(reader) == []
    with subtests.test("one tap updates"):
        reader.run("data", code.replace("3]", "6]"))
        assert stale(reader) == ["mean", "powers", "steps"]
        reader.tab.get_by_role("button", name="Update").first.click()
        expect(reader.output("mean")).to_have_text("mean 3.0", timeout=PATIENCE)
        assert stale(reader) == ["powers", "steps"]
        assert copied(reader, "mean", tmp_path) == "mean 3.0"
    with subtests.test("Reset takes back what followed"):
        reader.press("data", "Reset")
        assert stale(reader) == []
        expect(reader.tab.locator("[data-output=mean]")).to_be_visible()
        expect(reader.output("mean")).to_be_empty()
    with subtests.test("an edit that reads something new, through another cell"):
        reader.write("size", "d = 8\nprint(d)")
        reader.write("powers", "tenfold = 10 * d")
        reader.write("beside", "print(tenfold + 1)")
        assert copied(reader, "beside", tmp_path) == "81"  # before any run
        reader.run("beside")
        assert "beside" not in stale(reader)
        reader.write("size", "d = 9")
        assert "beside" in stale(reader)
    with subtests.test("a pass is taken back by a change that only its tests read"):
        assert reader.run("double", "def double(n):\n    return 2 * n", "Check").startswith("Corr")
        reader.write("data", code.replace("3]", "6]"))
        assert reader.settled(reader.cell("double")).endswith("Check again.")
        reader.press("data", "Reset")
        assert reader.settled(reader.cell("double")).startswith("Correct")
    with subtests.test("a result that arrives after more typing"):
        reader.write("mean", "import time\ntime.sleep(1)\nprint('first')")
        reader.press("mean", "Run")
        reader.write("mean", "print('second')")
        assert reader.settled(reader.cell("mean")) == ""
        assert reader.output("mean").inner_text() == "first" and "mean" in stale(reader)
        expect(reader.cell("mean").get_by_role("textbox")).to_have_text("print('second')")
    with subtests.test("a run that ends leaves alone the field being typed in"):
        reader.press("size", "Reset")
        field = reader.knobs("size").get_by_label("Hypotheses d")
        field.fill("34")
        reader.cell("size").get_by_role("button", name="Run").dispatch_event("click")
        reader.settled(reader.cell("size"))
        reader.tab.keyboard.type("6\n")
        expect(reader.output("size")).to_have_text(f"N = {math.ceil(200 * math.log(34600))}")
    with subtests.test("input"):
        assert "Put the value in the code" in reader.run("mean", "input('Name?')")
    with subtests.test("a warning beside a table, on a phone"):
        reader.tab.set_viewport_size({"width": 375, "height": 700})
        reader.run("powers", "import warnings\nwarnings.warn('long ' * 60)\nprint('a  b\\n1  2')")
        assert reader.output("powers").locator("td").all_inner_texts() == ["1", "2"]
        warning = reader.output("powers").locator(".live-warning")
        assert warning.evaluate("box => box.scrollWidth") <= 375


@pytest.mark.parametrize("edited", [False, True])
@pytest.mark.sweep
def test_knobs_stand_with_the_code_after_a_reload(reader, edited):
    reader.tab.context.route("**/worker.js*", lambda route: route.abort())
    reader.open()
    if edited:
        reader.write("fit", reader.cell("fit").locator("pre").text_content() + "# mine")
    reader.knobs("fit").get_by_label("Line").select_option("dashed")
    reader.tab.reload()
    expect(reader.knobs("fit").get_by_label("Line")).to_have_value("dashed")
    expect(reader.cell("fit").locator("pre:visible")).to_contain_text('style = "dashed"')
    assert stale(reader) == ["draw"] and quoted(reader) == ["draw"]
    if not edited:
        reader.tab.locator("details:has(#cell-draw) > summary").click()
        reader.press("draw", "Copy")
        expect(reader.cell("draw")).to_contain_text("Copied with")
        assert 'style = "dashed"' in reader.tab.evaluate("navigator.clipboard.readText()")
