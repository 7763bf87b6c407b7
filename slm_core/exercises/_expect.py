"""One case of an exercise's tests, and the report of its failure."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

from slm_core.exercises._values import agree, show

_WORDS = {
    "en": {
        "passed": "All cases pass.",
        "failed": "Not yet: {}",
        "differs": "the result is not the expected one",
        "error": "the code raised {}",
        "returned": "Input: {}\nReturned: {}\nExpected: {}",
        "raised": "Input: {}\nRaised: {}\nExpected: {}",
    },
    "zh": {
        "passed": "全部用例通过。",
        "failed": "还不对：{}",
        "differs": "结果与预期不符",
        "error": "代码抛出了 {}",
        "returned": "输入：{}\n返回：{}\n应为：{}",
        "raised": "输入：{}\n异常：{}\n应为：{}",
    },
}


class Mismatch(AssertionError):
    """The error of a case that an answer fails.

    If the answer raised an exception, that is its ``__cause__``.
    """

    def __init__(self, call: str, got: str, wanted: str, hint: str) -> None:
        super().__init__(call, got, wanted, hint)

    def __str__(self) -> str:
        return "\n".join(self.report())

    def report(self, language: str = "en") -> tuple[str, str]:
        """Return one line of advice, and the input with what came back and what was expected."""
        words, (*case, hint) = _WORDS[language], self.args
        if self.__cause__:  # the hint is about a wrong result, and would mislead
            advice = words["error"].format(type(self.__cause__).__name__)
            return advice, words["raised"].format(*case)
        return hint or words["differs"], words["returned"].format(*case)


def expect(
    answer: Callable[..., Any],
    /,
    *inputs: Any,
    gives: Any,
    hint: str = "",
    within: float = 1e-12,
    **keywords: Any,
) -> None:
    """Call `answer` on copies of the inputs, and raise `Mismatch` unless it returns `gives`.

    Lists, tuples and arrays are alike, but their shapes must be equal. Two numbers agree if they
    differ by at most `within` or, unless both are integers, by one part in 100,000. `hint` says
    what a wrong result on this case most likely means.

    Examples
    --------
    >>> expect(max, [2, 7, 3], gives=7)
    >>> with checking():
    ...     expect(max, [-9, 7], key=abs, gives=7, hint="mind the sign")
    Not yet: mind the sign
    Input: max([-9, 7], key=abs)
    Returned: -9
    Expected: 7
    """
    shown = [*map(show, inputs), *(f"{name}={show(value)}" for name, value in keywords.items())]
    call = f"{show(answer)}({', '.join(shown)})"
    inputs, keywords = deepcopy((inputs, keywords))
    try:
        got = answer(*inputs, **keywords)
    except Exception as error:
        raise Mismatch(call, _named(error), show(gives), hint) from error
    if not agree(got, gives, within):
        raise Mismatch(call, show(got), show(gives), hint)


@contextmanager
def checking(language: str = "en") -> Iterator[None]:
    """Print the verdict on the tests in a ``with`` block, in place of a traceback.

    `language` is "en" or "zh".
    """
    words = _WORDS[language]
    try:
        yield
    except Mismatch as mismatch:
        print(words["failed"].format("\n".join(mismatch.report(language))))
    except AssertionError as error:
        print(words["failed"].format(str(error) or words["differs"]))
    except Exception as error:
        print(words["failed"].format(words["error"].format(_named(error))))
    else:
        print(words["passed"])


def _named(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"
