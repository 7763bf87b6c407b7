"""Read a definition from the library's source, without importing it."""

import ast
import re
from pathlib import Path
from textwrap import dedent

from builder.chapter.errors import BookError
from builder.chapter.tree import Excerpt

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


def read_excerpt(root: Path, page: str, excerpt: Excerpt) -> str:
    """Return the source of a public name or of ``file::name``, less its docstrings."""
    file, _, name = excerpt.text.partition("::")
    try:
        if not name:
            file, name = _home(root, excerpt.text)
        file = _after_a_move(root, file, name)
        source = (root / file).read_text(encoding="utf-8")
        body = ast.parse(source).body
    except (OSError, SyntaxError) as error:
        raise BookError(page, excerpt.line, f"cannot read {file!r}: {error}") from None
    for part in name.split("."):
        node = next((n for n in body if isinstance(n, _DEFINITIONS) and n.name == part), None)
        if node is None:
            raise BookError(page, excerpt.line, f"{file} does not define {name!r}")
        body = node.body
    assert node is not None
    first = min(item.lineno for item in [node, *node.decorator_list])
    shown = set(range(first - 1, node.end_lineno or 0))
    for inner in ast.walk(node):
        if isinstance(inner, _DEFINITIONS) and ast.get_docstring(inner):
            shown -= set(range(inner.body[0].lineno - 1, inner.body[0].end_lineno or 0))
    lines = source.split("\n")
    return f"# {file}\n" + dedent("\n".join(lines[index] for index in sorted(shown)))


def _home(root: Path, dotted: str) -> tuple[str, str]:
    """Follow a name such as ``slm_core.method.SVM.fit`` to the file that defines it."""
    *package, name = dotted.split(".", 2)
    index = "/".join([*package, "__init__.py"])
    for node in ast.walk(ast.parse((root / index).read_bytes())):
        if isinstance(node, ast.ImportFrom) and name.split(".")[0] in [a.name for a in node.names]:
            return str(node.module).replace(".", "/") + ".py", name
    return index, name


def _after_a_move(root: Path, file: str, name: str) -> str:
    """Private files move between releases, so follow a name to the one file that now defines it."""
    definition = re.compile(rf"(?m)^(?:def|class) {re.escape(name.split('.')[0])}\b".encode())
    if (root / file).is_file() and definition.search((root / file).read_bytes()):
        return file
    homes = [path for path in root.glob("slm_core/**/*.py") if definition.search(path.read_bytes())]
    is_moved = len(homes) == 1 and file.startswith("slm_core/")
    return homes[0].relative_to(root).as_posix() if is_moved else file
