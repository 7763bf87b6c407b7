"""Our warnings. Each is given at the reader's line, however deep in the library the cause lies."""

import inspect
import os
import warnings

_LIBRARY = os.path.dirname(__file__) + os.sep


class ConvergenceWarning(UserWarning):
    """A solver stopped before it reached its tolerance."""


class DataConversionWarning(UserWarning):
    """A column was given where a flat array was expected."""


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_code.co_filename.startswith(_LIBRARY):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, category, stacklevel=level)
