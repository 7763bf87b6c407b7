import re

import pytest

from builder.editions.commands import main


@pytest.mark.parametrize(
    ("command", "message"),
    [("offline", "need KaTeX, but Node.js"), ("pdf", "apt install chromium"), ("publish", "PATH")],
)
def test_a_missing_tool_stops_the_command(command, message, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("builder.editions.browser.BROWSERS", ["chromium"])
    monkeypatch.setattr("sys.argv", ["editions", command])
    with pytest.raises(SystemExit, match=message):
        main()


@pytest.mark.sweep
@pytest.mark.parametrize(("prefix", "language"), [("", "en"), ("zh/", "zh")])
def test_the_downloads_page_offers_the_editions(published, prefix, language):
    folder = published / prefix / "reference" / "downloads"
    html = (folder / "index.html").read_text(encoding="utf-8")
    files = [folder / link for link in re.findall(r'href="([^"]*)" download', html)]
    assert {f"book-{language}.pdf", "book-offline.zip"} <= {file.name for file in files}
    assert all(file.is_file() for file in files)
