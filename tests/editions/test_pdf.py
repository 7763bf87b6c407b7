"""The text, outline and links of the published PDFs."""

import re
from functools import cache
from html import unescape
from types import SimpleNamespace
from unicodedata import normalize

import pytest
from pypdf import PdfReader


def squeeze(text):
    """Drop the spaces, which depend on the layout, and undo ligatures and variant forms."""
    return "".join(normalize("NFKC", text).split())


def plain(html):
    return squeeze(unescape(re.sub(r"<[^>]*>|&para;", "", html)))


def shows(text, words):
    """pypdf confuses characters that share a glyph: 见 with its radical, one dash with another."""
    pattern = "".join(f"[{c}\u2e80-\u2eff]" if c.isalnum() else r"[\W_]?" for c in words)
    return re.search(pattern, text)


def flatten(outline):
    for item in outline:
        yield from flatten(item) if isinstance(item, list) else [item]


def links(page):
    return [annotation.get_object() for annotation in page.get("/Annots", [])]


@pytest.fixture(scope="module", params=["en", "zh"])
def book(request, published):
    file = published / "downloads" / f"book-{request.param}.pdf"
    pdf = PdfReader(file)
    folder = published / "zh" if request.param == "zh" else published
    pages = [p for p in folder.rglob("index.html") if p.relative_to(folder).parts[0] != "zh"]
    home = (folder / "index.html").read_text(encoding="utf-8")
    return SimpleNamespace(
        file=file,
        pdf=pdf,
        html={page.parent.name: page.read_text(encoding="utf-8") for page in pages},
        titles=[plain(re.search("<h1.*?</h1>", page.read_text("utf-8"))[0]) for page in pages],
        parts={plain(p) for p in re.findall('<label class="md-nav__title".*?</label>', home, re.S)},
        labels=pdf.page_labels,
        text=cache(lambda index: squeeze(pdf.pages[index].extract_text())),
        marks=[
            (squeeze(m.title), pdf.get_destination_page_number(m)) for m in flatten(pdf.outline)
        ],
    )


def chapter_text(book, stem):
    start = dict(book.marks[::-1])[plain(re.search("<h1.*?</h1>", book.html[stem])[0])]
    end = min(page for title, page in book.marks if title in book.titles and page > start)
    return "".join(map(book.text, range(start, end)))


def test_the_title_page_names_the_book_and_its_address(book, public_address):
    assert book.pdf.metadata.title in (
        "Statistical Learning, Proved and Run",
        "统计学习：证明与运行",
    )
    assert squeeze(book.pdf.metadata.title) in book.text(0)
    assert public_address in book.text(0)


def test_every_page_of_the_site_has_a_bookmark_and_a_line_in_the_contents(book):
    contents = "".join(map(book.text, range(1, book.labels.index("1"))))
    for title in book.titles:
        starts = [page for name, page in book.marks if name == title]
        assert starts, title
        assert any(shows(contents, title + book.labels[page]) for page in starts), title
    pages = [page for _, page in book.marks]
    assert pages == sorted(pages)


def test_bookmarks_lead_to_their_headings_on_numbered_pages(book):
    first = book.labels.index("1")
    for title, page in book.marks[1:]:
        assert shows(book.text(page), title) or title in book.parts
        assert book.labels[page] == str(page - first + 1)
        assert book.labels[page] in book.text(page)[:100]  # the margins are drawn first


def test_a_line_of_the_contents_leads_to_the_page_that_it_names(book):
    places = book.pdf.named_destinations
    pages = [
        book.pdf.get_destination_page_number(places[a["/Dest"]]) for a in links(book.pdf.pages[1])
    ]
    assert len(pages) > 10
    assert pages == [page for _, page in book.marks[1 : len(pages) + 1]]


def test_links_stay_inside_or_name_a_public_address(book, public_address):
    everything = [link for page in book.pdf.pages for link in links(page)]
    inside = {link["/Dest"] for link in everything if "/Dest" in link}
    assert len(inside) > len(book.titles)
    assert inside <= set(book.pdf.named_destinations)
    outside = {link["/A"]["/URI"] for link in everything if "/Dest" not in link}
    assert not [u for u in outside if re.search(r"^(?!http)|127\.0\.0\.1|localhost|\.invalid", u)]
    own = {url.removeprefix(public_address) for url in outside if url.startswith(public_address)}
    assert "downloads/book-offline.zip" in own
    assert all(url in ("", "zh/") or url.startswith("downloads/") for url in own)


def test_folded_boxes_are_open_and_formulas_typeset(book):
    text, html = chapter_text(book, "bernoulli"), book.html["bernoulli"]
    for kind in ["hint", "solution"]:
        boxes = re.findall(rf'<details class="{kind}">.*?</summary>(.*?)</details>', html, re.S)
        assert len(boxes) >= 3
        for box in boxes:
            prose = re.sub(r"\\\(.*?\\\)|\\\[.*?\\\]", "", box, flags=re.S)
            phrases = [plain(piece) for piece in re.split("<[^>]*>", prose)]
            assert shows(text, max(re.findall(r"[^\W\d_]+", " ".join(phrases)), key=len)[:12])
    assert "\\(" not in text
    assert "\\frac" not in text


def test_a_slider_shows_its_chosen_frame_with_its_label(book):
    sliders = re.findall(r"<label hidden[^>]*>([^<]*)<.*?<span>(.*?)<", book.html["overfitting"])
    assert sliders
    for label, frame in sliders:
        assert shows(chapter_text(book, "overfitting"), f"{plain(label)}:{plain(frame)}")


def test_it_is_small_enough_to_download(book):
    assert book.file.stat().st_size < 25e6
