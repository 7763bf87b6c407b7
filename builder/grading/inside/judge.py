"""Run the teacher's tests, in an interpreter that never runs a student's code.

The student's functions are stand-ins here. A call sends its arguments to the student's interpreter,
and gets data back. The tests and the expected values never go there, and no verdict comes from it.
"""

import builtins
import io
import json
import operator
import random
import sys
import traceback
import warnings
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any

import cloudpickle
import numpy as np

from builder.grading.inside import student
from builder.grading.inside.wire import unpack
from slm_core.exercises import Mismatch

MOST_DETAIL = 2000  # characters
FILES = "/files/"  # the page's own


class Stopped(BaseException):
    """The student's interpreter is gone. The page knows why."""


class Judge:
    def __init__(self, send: Callable[[str], str]) -> None:
        self.send = send
        self.raised: list[Exception] = []  # by the student's code, in this question
        self.seeded: dict[str, Callable[[], Any]] = {}  # getters of the states to send
        warnings.simplefilter("ignore")

    def serve(self, message: str) -> str:
        """Try one answer. The message holds a Task and a Work of jobs.py."""
        task, work = json.loads(message)
        variables: dict[str, Any] = {"__name__": "__main__"}
        step: dict[str, Any] = {"hidden": False, "code": ""}
        self.raised, self.seeded = [], {}
        try:
            with (
                redirect_stdout(io.StringIO()),
                redirect_stderr(io.StringIO()),
                self._watching(np.random, np.random.get_state),
                self._watching(random, random.getstate),
            ):
                names = [name for each in task["steps"] for name in each["names"]]
                errors = self.ask("run", work["earlier"], work["own"], names)["errors"]
                self.raised = [_rebuilt(*error) for error in errors]
                for step in task["steps"]:
                    if step["names"]:
                        theirs = self.value(self.ask("get", step["names"])["value"])
                        for name in step["names"]:  # and no others, such as `expect`
                            variables.pop(name, None)
                            variables |= {name: theirs[name]} if name in theirs else {}
                    exec(compile(step["code"], "tests", "exec"), variables)
        except BaseException as error:
            kind = "hidden" if step["hidden"] else "failed"
            if any(isinstance(raised, ModuleNotFoundError) for raised in self.raised):
                kind = "missing"
            if any(isinstance(raised, MemoryError) for raised in self.raised):
                kind = "memory"
            lines = [_named(raised) for raised in self.raised[:3] if raised is not error]
            lines = [line for line in lines if line != _named(error.__cause__ or error)]
            lines.append(_explained(error, step["code"], task["language"]))
            return json.dumps({"kind": kind, "detail": "\n".join(lines)[:MOST_DETAIL]})
        finally:
            if pyplot := sys.modules.get("matplotlib.pyplot"):
                pyplot.close("all")
            _forget_own_modules()
        return json.dumps({"kind": "passed", "detail": ""})

    @contextmanager
    def _watching(self, module: Any, state: Callable[[], Any]) -> Iterator[None]:
        """A test that seeds a global generator means to seed the answer's draws too."""

        def seed(*inputs: Any, **keywords: Any) -> None:
            original(*inputs, **keywords)
            self.seeded[module.__name__] = state

        original, module.seed = module.seed, seed
        try:
            yield
        finally:
            module.seed = original

    def ask(self, *request: Any) -> dict[str, Any]:
        if not (text := self.send(json.dumps(request))):
            raise Stopped
        reply = json.loads(text)
        print(str(reply["printed"]), end="")
        if "error" in reply:
            self.raised.append(error := _rebuilt(*reply["error"]))
            raise error
        return reply

    def value(self, packed: Any) -> Any:
        return unpack(packed, lambda named: _Remote(self, int(named[0]), str(named[1])))

    def call(self, function: Any, /, *inputs: Any, **keywords: Any) -> Any:
        states, self.seeded = {name: state() for name, state in self.seeded.items()}, {}
        pickled = cloudpickle.dumps((function, inputs, keywords, states))
        reply = self.ask("call", b64encode(pickled).decode())
        arguments = [*inputs, *keywords.values()]
        for index, state in reply["changed"]:
            _change(arguments[index], self.value(state))
        return self.value(reply["value"])


def _forget_own_modules() -> None:
    """An answer may have changed a list that one of the page's modules holds."""
    for name, module in list(sys.modules.items()):
        if str(getattr(module, "__dict__", {}).get("__file__")).startswith(FILES):
            del sys.modules[name]


def _forwarded(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda self, *others: self._judge.call(function, self, *others)


class _Remote:
    """A student's function or object. It equals only itself, whatever its own class says."""

    def __init__(self, judge: Judge, number: int, name: str) -> None:
        vars(self).update(_judge=judge, _number=number, __name__=name)

    def __call__(self, /, *inputs: Any, **keywords: Any) -> Any:
        return self._judge.call(self, *inputs, **keywords)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self._judge.call(getattr, self, name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Remote) and other._number == self._number

    def __hash__(self) -> int:
        return self._number

    def __repr__(self) -> str:
        return self.__name__

    def __reduce__(self) -> tuple[Any, ...]:
        return student.find, (self._number,)

    def __deepcopy__(self, _: object) -> "_Remote":
        return self

    __setattr__ = _forwarded(setattr)
    __getitem__ = _forwarded(operator.getitem)
    __bool__ = _forwarded(bool)
    __len__ = _forwarded(len)
    __iter__ = _forwarded(iter)
    __next__ = _forwarded(next)


def _change(argument: Any, state: Any) -> None:
    """Do to an argument what the student's function did to its copy."""
    if isinstance(argument, np.random.Generator):
        argument.bit_generator.state = state
    elif isinstance(argument, np.random.RandomState):
        argument.set_state(state)
    elif isinstance(argument, list | np.ndarray):
        argument[... if isinstance(argument, np.ndarray) else slice(None)] = state  # type: ignore
    elif isinstance(argument, dict | set):
        argument.clear()
        argument.update(state)


def _rebuilt(kinds: list[str], message: str) -> Exception:
    """Return an error with the student's error's name, which its built-in base class catches."""
    for name in kinds:
        base = getattr(builtins, name, None)
        needs_arguments = name.startswith("Unicode") or name.endswith("Group")
        if isinstance(base, type) and issubclass(base, Exception) and not needs_arguments:
            break
    else:  # such as SystemExit
        base = Exception
    return type(str(kinds[0]), (base,), {"__str__": lambda _: str(message)})()


def _named(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def _explained(error: BaseException, code: str, language: str) -> str:
    if isinstance(error, Mismatch):
        return "\n".join(error.report(language))
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == "tests"]
    line = code.split("\n")[(frames[0].lineno or 1) - 1] if frames else ""
    return f"{line}\n{_named(error)}".strip()
