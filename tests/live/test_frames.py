"""Knobs answer from frames that the build made, wherever those still hold."""

import os
import random
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest
from playwright.sync_api import expect

from builder.chapter.errors import BookError
from builder.chapter.knobs import knobs
from builder.chapter.parse import parse
from builder.execution.plan import Results, plan
from builder.live import frames
from builder.live.packs import Packs
from builder.npm import ROOT
from tests.live.reader import Reader, serve


def chapter(code, options=""):
    return parse("docs/a.md", f"# A\n\n```python name=a {options}\n{code}\n```\n")


def test_each_knob_is_turned_alone_and_few_are_turned_together():
    code = 'a = 1  # slider "A": 0 to {}\nb = "x"  # choice "B": "x", "y"'
    few, many, also = (
        set(frames.moves("", chapter(code.format(top), options).cells[0]))
        for top, options in [(2, ""), (30, ""), (30, """also='b = "y"'""")]
    )
    assert few == {(a, b) for a in "012" for b in ['"x"', '"y"']}
    assert many == {("1", '"y"'), *((str(a), '"x"') for a in range(31))}
    assert len(also) == 62
    ends = frames.moves("", chapter(code.format(30)).cells[0], only_ends=True)
    assert ends == [("0", '"x"'), ("30", '"x"'), ("1", '"x"'), ("1", '"y"')]


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ('seed = 4  # button "New sample"', "4 5 6 7 8 9"),
        ('k = 3  # number "k": 1 to 4', "3 1 2 4"),
        ('n = 30  # number "n": 4 to 150', "30 4 5 10 20 50 100 150"),
        ('p = 0.5  # number "p": 0.1 to 3', "0.5 0.1 0.2 1.0 2.0 3.0"),
    ],
)
def test_a_button_and_a_field_get_their_likely_values(line, values):
    assert frames.positions(*knobs(line)) == values.split()


@pytest.mark.parametrize("also", ["c = 1", "a = 7", "1", "a = ", "a = b"])
def test_a_second_setting_must_be_on_offer(also):
    with pytest.raises(BookError, match="also= must set knobs"):
        plan(chapter('a = 1  # slider "A": 0 to 2', f'also="{also}"'))


def test_a_panel_runs_again_only_when_what_it_used_has_changed(tmp_path, caplog):
    shutil.copytree(ROOT / "slm_core", tmp_path / "slm_core")
    for name in ["used", "unused"]:
        (tmp_path / "slm_core" / f"{name}.py").write_text("VALUE = 1\n")
    page = chapter(
        'n = 1  # slider "n": 0 to 2\nif n == 2:\n    import slm_core.used\nprint("ratio", 1 / n)'
    )

    def runs(labels):
        caplog.clear()
        (panel,) = frames.panels(page, Results({"a": []}, {}), labels)
        with caplog.at_level("INFO", "mkdocs.builder"):
            made = frames.make([panel], tmp_path)[panel]
        assert [keys for keys, _ in made["translated"]] == [["1", "2"]]
        assert made["faults"] == [
            "with n = 0, the cell 'a' raises ZeroDivisionError: division by zero"
        ]
        return "Made 3 frames" in caplog.text

    assert runs({"ratio": "比"})
    (tmp_path / "slm_core" / "unused.py").write_text("VALUE = 2\n")
    assert not runs({"ratio": "比", "other": "其他"})
    assert runs({"ratio": "比值"})
    (tmp_path / "slm_core" / "used.py").write_text("VALUE = 2\n")
    assert runs({"ratio": "比值"})


@pytest.mark.sweep
def test_a_position_that_never_ends_is_named(tmp_path):
    page = chapter('n = 0  # slider "n": 0, 1\nwhile n:\n    pass', "timeout=2")
    (made,) = frames.make([*frames.panels(page, Results({"a": []}, {}), {})], tmp_path).values()
    assert made["faults"][0].startswith("with n = 1, a cell overran its time")


def test_no_pack_is_too_large_for_one_move():
    packs, noise = Packs(), random.Random(0)
    sizes = [20_000, 5_000, 20_000, 70_000, 50_000, 100]
    added = [
        packs.add(str(n), {"a": {"figures": [{"svg": noise.randbytes(size).hex()}]}})
        for n, size in enumerate(sizes)
    ]
    assert added == [True, True, True, False, True, True]
    assert ["".join(keys) for keys, _ in packs.finish()] == ["01", "2", "4", "5"]
    assert max(len(script) for _, script in packs.finish()) <= 90_000


@pytest.fixture(scope="module")
def framed_site(small_site, packages):
    """The small book again, as `publish` would build it."""
    root = small_site.parents[1]
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", "host/framed"]
    environment = os.environ | {"CHAPTERS": "", "FRAMES": "1", "PYODIDE_PACKAGES": str(packages)}
    done = subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True)
    assert not done.returncode, done.stderr
    return root / "host" / "framed"


@pytest.fixture
def reader(browser, framed_site):
    with serve(framed_site.parent) as host, browser.new_context() as context:
        yield (reader := Reader(context.new_page(), f"{host}framed/"))
    assert not reader.errors


def figure(reader):
    return reader.tab.locator("#figure-draw img:visible")


def turn(reader, value):
    """Move the degree, and return the figure once it has followed."""
    before = figure(reader).get_attribute("src")
    reader.knobs("fit").get_by_role("slider").fill(value)
    expect(figure(reader)).not_to_have_attribute("src", before)
    return reader.svg("draw")


def content(svg):
    """The words, and the places within the axes, whose margins vary with matplotlib's release."""
    box = re.search(r'<rect x="(.*?)" y="(.*?)" width="(.*?)" height="(.*?)"', svg).groups()
    corner, size = np.array(box, dtype=float).reshape(2, 2)
    (line,) = re.findall(r'<path d="([^"]*)" clip-path', svg)
    places = re.findall(r"[ML] (\S+) (\S+)", line) + re.findall(
        r'<use \S+ x="(.*?)" y="(.*?)"', svg
    )
    words = re.findall(r"<!-- (.*?) -->|>([^<]*)</text>", svg)
    return words, (np.array(places, dtype=float) - corner) / size


@pytest.mark.sweep
def test_a_frame_is_what_python_draws_in_the_browser(reader):
    reader.open("zh/")
    with reader.tab.expect_worker():  # which the first touch starts
        other = turn(reader, "5")
    frame = turn(reader, "6")
    reader.run("fit", button="运行")
    drawn = reader.svg("draw")
    assert drawn != frame  # so it is Python's own
    (words, places), (framed_words, framed_places) = content(drawn), content(frame)
    assert ("", "训练误差") in words
    assert words == framed_words != content(other)[0]
    assert len(places) > 20
    np.testing.assert_allclose(places, framed_places, atol=1e-3)


@pytest.mark.sweep
def test_with_save_data_frames_answer_alone_until_they_would_be_wrong(reader):
    reader.tab.add_init_script(
        "Object.defineProperty(navigator, 'connection', {value: {saveData: true}})"
    )
    reader.tab.context.route("**/worker.js*", lambda _: None)  # so that Python never answers
    reader.open()
    assert not [request for request in reader.requests if "/frames/" in request.url]
    turn(reader, "9")
    reader.knobs("size").get_by_role("slider").fill("1")
    expect(reader.output("size")).to_have_text("N = 346")
    assert "worker.js" not in reader.fetched()

    reader.knobs("fit").get_by_role("button", name="New sample").click()
    expect(figure(reader).locator("..")).to_have_attribute("data-live-state", "waiting")
    reader.tab.get_by_text("Waiting for the new result").wait_for()
    turn(reader, "1")  # which leaves one knob moved, while Python is still awaited
    expect(reader.tab.locator("#figure-draw [data-live-state]")).to_have_count(0)
    assert not reader.settled(reader.knobs("fit"))

    shown = reader.svg("draw")
    reader.write("fit", reader.cell("fit").get_attribute("data-code").replace("(10,", "(20,"))
    reader.knobs("fit").get_by_role("slider").fill("1")
    reader.knobs("fit").get_by_role("button", name="New sample").click()
    reader.tab.get_by_text("Waiting for the new result").wait_for()
    assert reader.svg("draw") == shown


@pytest.mark.sweep
def test_from_a_file_the_other_knobs_give_way(browser, framed_site):
    with browser.new_context(offline=True) as context:
        reader = Reader(context.new_page(), f"{framed_site.as_uri()}/").open("index.html")
        turn(reader, "9")
        panel = reader.knobs("fit")
        panel.get_by_role("combobox").select_option("dashed")
        expect(panel.get_by_role("status")).to_contain_text("another control has moved")
        expect(panel.get_by_role("slider")).to_have_value("1")
        dashed = reader.svg("draw")
        assert "stroke-dasharray" in dashed
        reader.tab.reload()  # which keeps the positions
        expect(reader.tab.locator("#figure-draw .live-picture img")).to_be_visible()
        assert reader.svg("draw") == dashed
        reader.tab.locator("details:has(#cell-draw)").evaluate_all("d => d.map(x => x.open = true)")
        reader.press("draw", "Reset")  # another cell's, which leaves the knobs where they are
        expect(reader.tab.locator("#figure-draw .live-picture img")).to_be_visible()
        assert reader.svg("draw") == dashed
    assert not reader.errors


@pytest.mark.parametrize("prefix", ["", "zh/"])
def test_the_home_page_opens_on_its_figure_and_knobs(browser, site_url, prefix):
    with browser.new_page() as tab:
        tab.goto(site_url + prefix)
        for width, height in [(1366, 768), (375, 667)]:
            tab.set_viewport_size({"width": width, "height": height})
            parts = tab.locator("#figure-draw :is(img, .live-knob)").all()
            assert len(parts) == 6
            for part in parts:
                expect(part).to_be_in_viewport(ratio=1)
            expect(tab.locator("#cell-fit")).not_to_be_in_viewport()
