"""The import contracts of pyproject.toml allow exactly what this table does."""

import re
import shutil
import subprocess
import sysconfig
from itertools import permutations
from pathlib import Path

PARTS = {"model", "strategy", "algorithm"}
MAY_IMPORT = {
    **{name: set() for name in [*PARTS, "datasets"]},
    **dict.fromkeys(["method", "theory", "evaluation"], PARTS),
    **dict.fromkeys(["multiclass", "imbalance"], PARTS | {"evaluation"}),
}
MAY_IMPORT["plot"] = {*MAY_IMPORT, "matplotlib"}


def test_the_contracts_reject_every_other_import(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "pyproject.toml", tmp_path)
    library = tmp_path / "slm_core"
    for package in MAY_IMPORT:
        (library / package).mkdir(parents=True)
        (library / package / "__init__.py").touch()
    for name in ["__init__.py", "base.py"]:
        (library / name).touch()
    pairs = [*permutations(MAY_IMPORT, 2), *((package, "matplotlib") for package in MAY_IMPORT)]
    for package, target in pairs:
        module = target if target == "matplotlib" else f"slm_core.{target}"
        (library / package / f"_uses_{target}.py").write_text(f"import {module}")

    shutil.copytree(Path(__file__).parents[1] / "builder", tmp_path / "builder")
    linter = Path(sysconfig.get_path("scripts"), "lint-imports")
    done = subprocess.run([linter], cwd=tmp_path, capture_output=True, encoding="utf-8")
    rejected = set(re.findall(r"slm_core\.(\w+)\._uses_(\w+)", done.stdout))
    assert rejected == {(a, b) for a, b in pairs if b not in MAY_IMPORT[a]}
