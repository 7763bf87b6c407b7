"""Read the fenced blocks that mean something: cells, terms and labels."""

import re
import shlex
from collections.abc import Iterator
from difflib import get_close_matches

from builder.chapter.errors import BookError
from builder.chapter.labels import PLACE
from builder.chapter.tree import Cell, Label, Term

PYTHON = ("python", "py", "python3")
_NAME = r"[\w-]+"
_OPTIONS = {
    **dict.fromkeys(["name", "knobs", "tests", "solves"], _NAME),
    **dict.fromkeys(["fold", "check", "table", "stub", "norun", "stderr", "hidden"], ""),
    **dict.fromkeys(["warns", "raises"], r"\w+"),
    "also": r".+",
    "timeout": r"[1-9]\d*",
    "start": ".+",
}


def slug(text: str) -> str:
    """Return English text as part of an address."""
    return "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", text.lower())))


def check_language(path: str, line: int, info: str) -> None:
    """Raise if a listing was probably meant to be something more."""
    language = info.lower().strip("{.} ").partition(" ")[0].strip("},")
    meant = get_close_matches(language, ["python", "source", "terms", "labels", "wrong"], 1, 0.75)
    is_misspelt = meant and language not in ("cython", "ipython")
    if is_misspelt or language in ("py", "py3", "code-cell") or re.search(r"\bname=", info):
        message = f"this block would only be printed; open it with ```{(meant or PYTHON)[0]}"
        raise BookError(path, line, message)
    if re.match(r" *[^{\s]+ +(?![{\s]|\w+=|$)|.*<!--", info):
        raise BookError(path, line, 'only options, such as title="A file", may follow a language')


def cell(path: str, line: int, written: str, code: str) -> Cell:
    try:
        options = dict(word.partition("=")[::2] for word in shlex.split(written))
    except ValueError as error:
        raise BookError(path, line, f"cannot read the cell's options: {error}") from None
    for key, value in options.items():
        if key not in _OPTIONS or not re.fullmatch(_OPTIONS[key], value):
            message = f"bad cell option {key}={value!r}; the options are {', '.join(_OPTIONS)}"
            raise BookError(path, line, message)
    name = options.setdefault("name", "")
    return Cell(line, anchor=f"cell-{name}", code=code, options=options)


def terms(path: str, line: int, rows: list[str]) -> Iterator[Term]:
    for number, row in enumerate(rows, line + 1):
        match = re.fullmatch(r"(!?)(.+?)(?:: |：)(.+)", row.strip())
        if match and "$" not in row and "<!--" not in row:
            names = tuple(name.strip() for name in match[2].split("|"))
            anchor, everyday = f"term-{slug(names[0].replace('+', ' plus'))}", bool(match[1])
            yield Term(number, match[3].strip(), anchor=anchor, names=names, everyday=everyday)
        elif row.strip():
            message = "write a term as `name | synonym: Definition.`, without TeX or comments"
            raise BookError(path, number, message)


def labels(path: str, line: int, rows: list[str]) -> Iterator[Label]:
    for number, row in enumerate(rows, line + 1):
        english, arrow, translation = (piece.strip() for piece in row.partition("=>"))
        places = [int(n or 0) for n in PLACE.findall(translation)]
        wanted = english.count("{}")
        fits = not wanted or (len(places) == wanted and max(places) < wanted)
        if english.replace("{}", "") and arrow and fits and "<!--" not in row:
            yield Label(number, english, translation)
        elif row.strip():
            message = "write a label as `English => translation`, with as many {} on each side"
            raise BookError(path, number, message)
