"""Give MkDocs' warnings about dead links a line number, and make them errors."""

import logging
import re
from collections.abc import Callable

_WARNING = re.compile(r"Doc file '([^']+)' contains an? (?:[\w ]+ )?link '([^']*)'")


class DeadLinks(logging.Filter):
    """Passes the page, the link and the message of each such warning to `report`."""

    def __init__(self, report: Callable[[str, str, str], None]) -> None:
        super().__init__()
        self.report = report

    def install(self) -> None:
        logger = logging.getLogger("mkdocs.structure.pages")
        logger.setLevel(logging.WARNING)  # even under `mkdocs build -q`
        logger.filters = [*(f for f in logger.filters if not isinstance(f, DeadLinks)), self]

    def filter(self, record: logging.LogRecord) -> bool:
        if match := _WARNING.match(record.getMessage()):
            self.report(match[1], match[2], record.getMessage())
        return not match
