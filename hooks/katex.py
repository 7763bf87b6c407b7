"""Install the locked KaTeX, serve it from the site, and check formulas with it."""

import json
import logging
import os
import shutil
import subprocess
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from markupsafe import Markup

log = logging.getLogger("mkdocs.hooks")
ROOT = Path(__file__).parents[1]
DIST = ROOT / "node_modules" / "katex" / "dist"
# The hashes of the locked release, for pages that load it from the CDN. A test keeps them true.
INTEGRITY = {
    "katex.min.css": "sha384-WwGtaC6ywCHxA5cstpj/3+xIZvTez8dq2IcBQaXRkenHZ7FVVq1ZROtURwfbtTlG",
    "katex.min.js": "sha384-a1WQdjRj162i159OYq041X6I4K8NenkrI09LlPmiHg0YOb7CR+wJOraXwK9abpnE",
}


def install() -> str | None:
    """Run ``npm ci`` unless the lock is installed. Return why KaTeX is not there, if it is not."""
    npm = shutil.which("npm")
    if not npm or not shutil.which("node"):
        return "Node.js and npm were not found"
    stamp = ROOT / "node_modules" / ".installed"
    lock = sha256((ROOT / "package-lock.json").read_bytes()).hexdigest()
    if DIST.is_dir() and stamp.exists() and stamp.read_text() == lock:
        return None
    log.info("Installing KaTeX with npm ci")
    command = [npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--fetch-retries=0"]
    if subprocess.run(command, cwd=ROOT, capture_output=True).returncode:
        return "npm ci failed"
    stamp.write_text(lock)
    return None


def required() -> bool:
    """Say whether this build must fail rather than fall back on the CDN."""
    return bool(os.environ.get("CI"))


def copy_to(site: Path) -> None:
    for file in [*map(DIST.joinpath, INTEGRITY), *DIST.glob("fonts/*.woff2")]:
        target = site / "assets" / "katex" / file.relative_to(DIST)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target)
    shutil.copyfile(DIST.parent / "LICENSE", site / "assets" / "katex" / "LICENSE")


def cdn_attributes(name: str, attribute: str) -> Markup:
    """Return the attributes of a tag that loads one of KaTeX's files from the CDN."""
    package = json.loads((ROOT / "package.json").read_text(encoding="utf-8"))
    url = f"https://cdn.jsdelivr.net/npm/katex@{package['dependencies']['katex']}/dist/{name}"
    return Markup(f'{attribute}="{url}" integrity="{INTEGRITY[name]}" crossorigin="anonymous"')


def check(formulas: Sequence[tuple[str, bool]]) -> list[str | None]:
    """Return KaTeX's complaint about each (TeX, displayed) pair, or `None` where it has none."""
    done = subprocess.run(
        ["node", str(Path(__file__).with_name("check_formulas.js"))],
        input=json.dumps(formulas),
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    )
    return json.loads(done.stdout)
