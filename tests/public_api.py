"""Describe what users rely on, and compare it with the snapshot. Run, it records additions.

A description maps each name to a list: its kind, then its parameters as `def` would list them.
"""

import dataclasses
import importlib
import inspect
import json
import pkgutil
import re
import sys
from pathlib import Path

import slm_core

SNAPSHOT = Path(__file__).with_name("public_api.json")
DOCS = Path(__file__).parents[1] / "docs"
CHANGELOG = DOCS.with_name("CHANGELOG.md")


def page_addresses(docs=DOCS):
    addresses = []
    for path in docs.rglob("*.md"):
        name = path.relative_to(docs).as_posix().removesuffix(".md")
        if name.endswith(".zh"):
            name = "zh/" + name.removesuffix(".zh")
        addresses.append(re.sub(r"(^|/)index/$", r"\1", name + "/"))
    return sorted(addresses)


def describe_project():
    api = {f"/{address}": ["page"] for address in page_addresses()}
    for package in pkgutil.iter_modules(slm_core.__path__):
        if not package.name.startswith("_"):
            module = importlib.import_module(f"slm_core.{package.name}")
            for name in getattr(module, "__all__", []):
                api |= describe(f"{package.name}.{name}", getattr(module, name))
    return api


def describe(name, thing):
    if inspect.isclass(thing) and issubclass(thing, Exception):
        return {name: [f"subclass of {thing.__base__.__name__}"]}
    if inspect.isclass(thing):
        kind = "dataclass" if dataclasses.is_dataclass(thing) else "class"
        return {name: [kind, *_parameters(thing)]} | _members(name, thing)
    if not callable(thing):
        return {name: ["attribute"]}
    api = {name: ["function", *_parameters(thing)]}
    result = inspect.signature(thing).return_annotation
    if isinstance(result, str):
        result = inspect.unwrap(thing).__globals__.get(result)
    if dataclasses.is_dataclass(result):  # its fields are public even if its name is not
        api |= _members(f"{name}()", result)
    return api


def _members(name, cls):
    """Describe methods, properties, fields, and what `fit` stores under a name like `coef_`."""
    api = {}
    for base in reversed(cls.__mro__):
        if base.__module__.partition(".")[0] != cls.__module__.partition(".")[0]:
            continue
        stored = re.findall(r"\bself\.(\w+_)\b", inspect.getsource(base))
        for member in [*inspect.get_annotations(base), *stored, *vars(base)]:
            if member == "__call__" or not member.startswith("_"):
                value = getattr(cls, member, None)
                is_method = inspect.isfunction(value) or inspect.ismethod(value)
                api[f"{name}.{member}"] = (
                    ["function", *_parameters(value)] if is_method else ["attribute"]
                )
    return api


def _parameters(function):
    words = []
    for parameter in inspect.signature(function).parameters.values():
        name, kind, default = parameter.name, parameter.kind, parameter.default
        if name == "self":
            continue
        if kind is parameter.KEYWORD_ONLY and not any(word[0] == "*" for word in words):
            words.append("*")
        stars = {parameter.VAR_POSITIONAL: "*", parameter.VAR_KEYWORD: "**"}.get(kind, "")
        shown = getattr(default, "__name__", None) or repr(default)
        word = stars + name + ("" if default is parameter.empty else f"={shown}")
        if kind is parameter.POSITIONAL_ONLY:
            words = [*words[:-1], word, "/"]
        else:
            words.append(word)
    return words


def _calling_rules(words):
    """Return each parameter's position (or None), whether it may be named, and its default."""
    rules, position = {}, 0
    for index, word in enumerate(words):
        name, _, default = word.partition("=")
        if name not in ("*", "/"):
            positional = not any(earlier[0] == "*" for earlier in words[: index + 1])
            rules[name] = (position if positional else None, "/" not in words[index:], default)
            position += 1
    return rules


def is_compatible(old, new):
    """Say whether every use of the old description means the same under the new one."""
    if old[0] != new[0] and {old[0], new[0]} != {"class", "dataclass"}:
        return False
    before, after = _calling_rules(old[1:]), _calling_rules(new[1:])
    for name, (position, named, default) in before.items():
        if name not in after:
            return False
        new_position, new_named, new_default = after[name]
        if position not in (None, new_position) or default not in ("", new_default):
            return False
        if named and not new_named:
            return False
    # A result may gain fields. Anything else may gain only parameters that can be left out.
    added = after.keys() - before.keys()
    return old[0] == "dataclass" or all(name[0] == "*" or after[name][2] for name in added)


def breaks(snapshot, api):
    return [
        f"{name} was {old}, and is now {api.get(name, 'gone')}"
        for name, old in snapshot.items()
        if name not in api or not is_compatible(old, api[name])
    ]


def additions(snapshot, api):
    return [
        name
        for name, new in api.items()
        if name not in snapshot or (new != snapshot[name] and is_compatible(snapshot[name], new))
    ]


def load(path=SNAPSHOT):
    return json.loads(path.read_text(encoding="utf-8"))


def announced(changelog):
    """Return the names, such as `SVM` or `SVM.fit`, that have a step in the newest release."""
    rows = re.findall(r"(?m)^\|(.+)\|.*\w.*\|$", changelog.split("\n## ")[1])
    return set(re.findall(r"`([\w./-]+)", " ".join(rows)))


def record(api, path=SNAPSHOT, changelog=CHANGELOG):
    """Write the snapshot, one name a line, unless that would hide a break with no upgrade step."""
    snapshot, allowed = load(path), announced(changelog.read_text(encoding="utf-8"))
    promised = {k: v for k, v in snapshot.items() if (k.partition(".")[2] or k) not in allowed}
    if broken := breaks(promised, api):
        sys.exit("\n".join(["Nothing was recorded. These need a step in CHANGELOG.md:", *broken]))
    lines = (f"  {json.dumps(name)}: {json.dumps(api[name])}" for name in sorted(api))
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    print(f"Recorded {len(additions(snapshot, api))} addition(s) in {path.name}.")


if __name__ == "__main__":
    record(describe_project())
