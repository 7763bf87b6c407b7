"""The error that points an author to a line."""

from difflib import SequenceMatcher


class BookError(Exception):
    """A fault in a page, shown as ``path:line: message``."""

    def __init__(self, path: str, line: int, message: str) -> None:
        super().__init__(f"{path}:{line}: {message}")
        self.path, self.line, self.message = path, line, message


def locate(source: str, fragment: str) -> int:
    """Return the line of `source` that best matches a fragment of the rendered page."""
    match = SequenceMatcher(None, source, fragment, autojunk=False).find_longest_match()
    return source.count("\n", 0, match.a + match.size // 2) + 1
