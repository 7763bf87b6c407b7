"""What stops a PDF, on a site of one page with the real styles."""

import re
from html import escape

import pytest
import turbohtml
from pypdf import PdfReader

from builder.editions import EditionError
from builder.editions.pdf import write_pdf
from builder.npm import ROOT


@pytest.fixture
def print_page(site, chromium, tmp_path):
    (tmp_path / "assets").symlink_to(site / "assets")
    styles = re.findall('<link rel="stylesheet".*?>', (site / "index.html").read_text("utf-8"))

    def run(content):
        html = f"""<html lang="en">{"".join(styles)}<p class="md-header__topic">Book</p>
            <nav class="md-nav--primary"><ul><li><a href=".">Home</a></ul></nav>
            <article><h1>A "quoted" title</h1>{content}</article>"""
        (tmp_path / "index.html").write_text(html, encoding="utf-8")
        return PdfReader(write_pdf(tmp_path, "en", tmp_path / "book.pdf"))

    return run


def test_all_that_is_too_wide_or_missing_is_named(print_page, tmp_path):
    with pytest.raises(EditionError) as error:
        print_page(
            rf'<div class="arithmatex">\[{{{"a+" * 60}a}}\]</div>'
            rf'<p><span class="arithmatex">\(\left({"b+" * 60}b\right)\)</span></p>'
            rf'<div class="arithmatex">\[{"c+" * 60}c\]</div>'
            f"<table><tr>{'<td>column</td>' * 30}</tr></table>"
            '<img src="gone.png" alt="A lost picture">'
        )
    faults = str(error.value).splitlines()[1:]
    expected = ["page: {a+a", r"page: \left(b+b", "page: columncolumn", "not load: A lost picture"]
    for fault, words in zip(faults, expected, strict=True):
        assert fault.startswith('A "quoted" title: ')
        assert words in fault
    assert not (tmp_path / "book.pdf").exists()


@pytest.mark.sweep
def test_the_licence_is_on_the_title_page_and_attached(print_page):
    pdf, licence = print_page(""), (ROOT / "LICENSE").read_text(encoding="utf-8")
    assert "".join(licence.split()) in "".join(pdf.pages[0].extract_text().split())
    assert pdf.attachments["LICENSE.txt"] == [licence.encode()]


@pytest.mark.sweep
def test_long_code_wraps_and_a_download_without_an_address_is_plain_text(print_page):
    pdf = print_page(f'<pre><code>{"z" * 300}</code></pre><a href="a.zip">The notebooks</a>')
    text = pdf.pages[-1].extract_text()
    assert text.count("z") == 300
    assert "The notebooks" in " ".join(text.split())
    assert text.count("quoted") == 2  # the heading and the running head
    assert not pdf.pages[-1].get("/Annots")
    assert "Solutions" not in [mark.title for mark in pdf.outline]  # as in a student edition


LINE = "<{0} style='line-height: 10mm; margin: 0; padding: 0'>Line</{0}>".format
ENDINGS = [
    LINE("p") * 24,
    f"<ul>{LINE('li') * 24}</ul>",
    f"<table>{('<tr>' + LINE('td')) * 24}</table>",
    f"<div class='admonition solution'>{LINE('p') * 22}</div>{LINE('p') * 2}",
]


@pytest.mark.sweep
@pytest.mark.parametrize("lines", ENDINGS, ids=["text", "list", "table", "box"])
def test_a_line_too_many_does_not_get_a_page_to_itself(print_page, lines):
    # With the title, a page holds nearly all.
    counts = [page.extract_text().count("Line") for page in print_page(lines).pages[2:]]
    assert sum(counts) == 24
    assert len(counts) == 2
    assert counts[1] >= 5


@pytest.mark.sweep
def test_without_a_chinese_font_it_says_what_to_install(print_page, tmp_path, monkeypatch):
    from matplotlib import get_data_path

    fonts = f"<dir>{get_data_path()}/fonts/ttf</dir><cachedir>{tmp_path}/cache</cachedir>"
    (tmp_path / "fonts.conf").write_text(f"<fontconfig>{fonts}</fontconfig>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(tmp_path / "fonts.conf"))
    with pytest.raises(
        EditionError, match=r"has 风 \(U\+98CE\), 险 \(U\+9669\)\. .*fonts-noto-cjk"
    ):
        print_page("<p>Risk is 风险, and λ ≤ 1.</p>")


@pytest.mark.sweep
def test_no_chapter_prints_a_missing_glyph_or_speaks_of_a_screen(print_page, site):
    screen = r"plt\.(?:show|subplots)|[Mm]ove the slider|拖动滑块"
    characters = set()
    for file in site.rglob("index.html"):
        if b'name="not-printed"' not in (html := file.read_bytes()):
            text = turbohtml.parse(html).select_one("article").remove("details.code, .explore").text
            assert not re.findall(screen, text), file
            characters |= set(text)
    assert "险" in characters
    print_page(f"<p>{escape(' '.join(sorted(characters)))}</p>")  # it stops at a missing glyph
