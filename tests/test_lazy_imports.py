"""Importing a name loads only the modules that it needs."""

import importlib
import pkgutil
import subprocess
import sys

import pytest

import slm_core

PACKAGES = [each.name for each in pkgutil.iter_modules(slm_core.__path__) if each.name[0] != "_"]
HEAVY = {"scipy", "matplotlib", "joblib", "tqdm", "sklearn", "pandas"}
CROSS_VALIDATION = """
from slm_core.evaluation import cross_validate
from slm_core.method import MostFrequentTag
from slm_core.strategy import zero_one_loss
cross_validate(MostFrequentTag(), [["a"]] * 5, [["N"]] * 5, loss=zero_one_loss)"""

RIDGE = """
from slm_core.datasets import noisy_sine
from slm_core.method import PolynomialRegression
x, y = noisy_sine(10, rng=0)
for degree in range(10):
    for lam in (0, 1e-15, 1e-9, 1e-3, 1):
        PolynomialRegression(degree, lam=lam).fit(x, y).predict(x)"""


@pytest.mark.parametrize(
    ("code", "needed"),
    [
        ("; ".join(f"import slm_core.{name}" for name in PACKAGES), set()),
        ("from slm_core.theory import sample_size", set()),
        ("from slm_core.plot import TRAIN", set()),
        ("from slm_core.plot import decision_regions", {"matplotlib"}),
        (CROSS_VALIDATION, set()),
        (RIDGE, set()),
    ],
)
def test_only_what_is_needed_is_loaded(code, needed):
    command = [sys.executable, "-c", f"{code}\nimport sys; print(*sys.modules)"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert HEAVY & set(loaded) == needed


@pytest.mark.parametrize("name", PACKAGES)
def test_a_package_behaves_as_if_its_names_were_loaded(name):
    package, starred = importlib.import_module(f"slm_core.{name}"), {}
    assert set(package.__all__) <= set(dir(package))
    exec(f"from slm_core.{name} import *", starred)
    assert set(starred) - {"__builtins__"} == set(package.__all__)
    with pytest.raises(ImportError, match="cannot import name 'nothing'"):
        exec(f"from slm_core.{name} import nothing")
