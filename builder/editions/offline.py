"""Pack a built site so that it works from file://, where nothing serves it."""

import json
import os
import re
from fnmatch import fnmatch
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZIP_DEFLATED, ZipFile

import turbohtml
from turbohtml import Element

from builder.editions import EditionError
from builder.editions.notebooks.install import carry

FOLDER = "book"  # what the zip unpacks to
# What only a server needs, and the editions themselves.
LEFT_OUT = re.compile(
    r"404\.html|sitemap\.xml.*|.*\.map"
    r"|downloads/(?:book-|chapters/|[^+]*\.whl|requirements).*"
    r"|assets/live/(?!page\.js|live\.css|files-).*"  # Python, which cannot start from a file
)
# A browser saves a blob, but shows a file:// address as it is, whatever its link asks for.
_SAVE = """Object.assign(document.querySelector('a[href$=".ipynb"]'), {{
  download: {name},
  href: URL.createObjectURL(new Blob([{pieces}.join(carriedWheel)])),
}});
"""


def write_offline(site: Path, target: Path) -> Path:
    """Write both languages of `site` into the zip `target`."""
    if not (site / "assets" / "katex").is_dir():
        raise EditionError("This site loads KaTeX from a CDN. Install npm and build it again.")
    files = sorted(file for file in site.rglob("*") if file.is_file())
    with ZipFile(target, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for wheel in site.glob("downloads/*+*.whl"):
            _add_notebooks(archive, site, wheel)
        for file in files:
            name = file.relative_to(site).as_posix()
            if LEFT_OUT.fullmatch(name) or fnmatch(name, "notebooks/*.ipynb"):
                continue
            if file.suffix == ".html":
                page = offline_page(file.read_text(encoding="utf-8"))
                archive.writestr(f"{FOLDER}/{name}", page)
            else:
                archive.write(file, f"{FOLDER}/{name}")
    return target


def _add_notebooks(archive: ZipFile, site: Path, wheel: Path) -> None:
    """Add each as a file and as a script that saves it. The wheel that they carry is kept once."""
    folder, carried = f"{FOLDER}/notebooks", json.dumps(carry(wheel.read_bytes()))[1:-1]
    archive.write(wheel, f"{folder}/{wheel.name}")
    archive.writestr(f"{folder}/wheel.js", f"const carriedWheel = {json.dumps(carried)};")
    for file in sorted(site.glob("notebooks/*.ipynb")):
        pieces = file.read_text(encoding="utf-8").split(carried)
        script = _SAVE.format(name=json.dumps(file.name), pieces=json.dumps(pieces))
        archive.writestr(f"{folder}/{file.name}", "".join(pieces))
        archive.writestr(f"{folder}/{file.name}.js", script)


def offline_page(html: str) -> str:
    page = turbohtml.parse(html).remove("a.pdf, li:has(> a[download][href*='downloads/book-'])")
    for link in page.select("a.notebook[download]"):
        folder, _, name = (link.attr("href") or "").rpartition("/")
        scripts = (f"{folder}/wheel.js", f"{folder}/{name}.js")
        link.insert_after(*(Element("script", {"defer": "", "src": src}) for src in scripts))
    for link in page.select("a[href], link[href]"):
        link.attrs["href"] = file_address(link.attr("href") or "")
    return page.html


def file_address(address: str) -> str:
    """Name the index.html of a link to a folder, which would otherwise open as a list of files."""
    url = urlsplit(address)
    if url.scheme or url.netloc or not url.path or os.path.basename(url.path).strip("."):
        return address
    return url._replace(path=url.path.removesuffix("/") + "/index.html").geturl()
