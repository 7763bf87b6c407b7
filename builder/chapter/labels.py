"""Translate the English that cells show, phrase by phrase. This also runs in the browser."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import count

_FORMULA = r"\$[^$\n]*\$"
_BRACKETS = r"[(\[][^()\[\]\n]*[)\]]"
for _ in range(3):  # brackets within brackets
    _BRACKETS = rf"[(\[](?:[^()\[\]\n]|{_BRACKETS})*[)\]]"
_VALUE = rf"((?:[^\s()\[\]$]|{_FORMULA}|{_BRACKETS})+)"  # what {} stands for
PLACE = re.compile(r"(?<![_^a-z])\{(\d*)\}")  # in a translation, but not TeX such as x_{1}
_CODE = re.compile(rf"{_FORMULA}|[\w.·]+(?=\(){_BRACKETS}")
_WORD = re.compile(r"(?<![\w.])[A-Za-z][a-z]+(?!\w|\.\w)", re.ASCII)
_MESSAGE = re.compile(r"\w*(?:Warning|Error): ")
_MATHEMATICS = {"cos", "exp", "inf", "ln", "log", "max", "min", "nan", "sin"}
_PYTHON = {"False", "None", "True"}


def _pattern(phrase: str) -> str:
    # Numbers are padded to line up, so any number of spaces may stand beside a value.
    pieces = [re.sub(r"^\\ |\\ $", " +", re.escape(piece)) for piece in phrase.split("{}")]
    body = _VALUE.join(pieces)
    start = r"(?<!\S)" if phrase.startswith("{}") else ""
    before = r"(?<![A-Za-z_])" if re.match("[A-Za-z]", phrase) else start
    return before + body + (r"(?![A-Za-z_])" if re.search("[A-Za-z]$", phrase) else "")


@lru_cache(maxsize=128)  # compiling them takes longer than translating a chapter
def _rules(table: tuple[tuple[str, str], ...]) -> tuple[re.Pattern[str], list[tuple[int, str]]]:
    """Return one pattern for all phrases, and each one's number of blanks and translation."""
    # Of two phrases that are equally long, the one with fewer blanks is the more specific.
    pairs = sorted(table, key=lambda pair: (-len(pair[0]), pair[0].count("{}")))
    choices = [f"(?P<rule{n}>{_pattern(phrase)})" for n, (phrase, _) in enumerate(pairs)]
    return re.compile("|".join([*choices, _FORMULA])), [(a.count("{}"), b) for a, b in pairs]


class Translator:
    """Replaces the phrases of `table` wherever they stand as whole words, the longest first."""

    def __init__(self, table: Mapping[str, str]) -> None:
        self.any_rule, self.rules = _rules(tuple(table.items()))

    def __call__(self, text: str) -> str:
        return "\n".join(map(self._line, text.split("\n")))

    def _line(self, line: str) -> str:
        if _MESSAGE.match(line) and self.leftovers(line):
            return line  # one of Python's own, which a few translated words would garble
        return "".join(piece for piece, _ in self._pieces(line))

    def leftovers(self, text: str) -> list[str]:
        """Return the English words of `text` that no phrase covers. Names in code are none."""
        rest = "".join("·" if done else piece for piece, done in self._pieces(text))
        words = _WORD.findall(_CODE.sub(" ", rest))
        return [word for word in words if word not in _MATHEMATICS | _PYTHON]

    def _pieces(self, text: str) -> Iterator[tuple[str, bool]]:
        """Yield the translation in pieces, and for each whether it comes from the table."""
        position = 0
        for match in self.any_rule.finditer(text):
            if match.lastgroup:
                yield text[position : match.start()], False
                position = match.end()
                blanks, translation = self.rules[int(match.lastgroup.removeprefix("rule"))]
                first = self.any_rule.groupindex[match.lastgroup]
                values, order = match.groups()[first : first + blanks], count()
                pieces = PLACE.split(translation) if values else [translation]
                for index, piece in enumerate(pieces):
                    if index % 2:
                        yield from self._pieces(values[int(piece or next(order))])
                    else:
                        yield piece, True
        yield text[position:], False
