"""What the sweeps run, each time in a new fork of a process that has imported this module."""

import io
import os
import pickle
import pkgutil
import sys
import time
import traceback
import warnings
from contextlib import chdir, redirect_stdout, suppress
from functools import wraps
from hashlib import sha256
from importlib import import_module
from tempfile import TemporaryDirectory

import slm_core

# The build's kernels do not inherit this, and it changes how NumPy, imported below, rounds.
if "numpy" not in sys.modules:  # else this is pytest, whose workers must round as it does
    os.environ.pop("OPENBLAS_CORETYPE", None)

BEYOND_THE_WHEEL = {"pandas": "pandas", "sklearn": "scikit-learn", "sympy": "sympy"}
for module in [
    "builder.live.runner",  # first, since it sets Matplotlib up
    "matplotlib.pyplot",
    "scipy.optimize",
    "scipy.stats",
    "sklearn.model_selection",
    "pandas",
]:
    import_module(module)
for module in pkgutil.walk_packages(slm_core.__path__, "slm_core."):
    import_module(module.name)


def remember_fits(folder):
    """Make a script's fit take over the result of the same fit in another script."""

    def remembering(fit):
        def remembered(self, *arguments, **options):
            case = b""
            if sys._getframe(1).f_code.co_filename == "script":
                with suppress(pickle.PicklingError, AttributeError):  # at the script's functions
                    case = pickle.dumps((self, arguments, options))
            if not case or b"__generator_ctor" in case:  # which a fit advances
                return fit(self, *arguments, **options)
            if (stored := folder / sha256(case).hexdigest()).exists():
                vars(self).update(pickle.loads(stored.read_bytes()))
                return self
            start, printed = time.process_time(), sys.stdout.tell()
            fit(self, *arguments, **options)
            if time.process_time() - start > 0.1 and sys.stdout.tell() == printed:
                (draft := folder / str(os.getpid())).write_bytes(pickle.dumps(vars(self)))
                draft.replace(stored)
            return self

        return wraps(fit)(remembered)

    for package in map(import_module, ["slm_core.method", "slm_core.multiclass"]):
        for kind in (getattr(package, name) for name in package.__all__):
            if hasattr(kind, "fit"):
                kind.fit = remembering(kind.fit)


def run_script(script, fits):
    """Return what a script prints, and its traceback if it fails."""
    remember_fits(fits)
    named = script.partition("# Also needs: pip install")[2].split("\n")[0].split()
    for module, package in BEYOND_THE_WHEEL.items():
        if package not in named:
            sys.modules[module] = None
    with TemporaryDirectory() as folder, chdir(folder), redirect_stdout(io.StringIO()) as printed:
        sys.path.insert(0, folder)  # as for a script that is saved there
        warnings.showwarning = lambda text, kind, *_: print(f"{kind.__name__}: {text}")
        warnings.simplefilter("always")
        warnings.simplefilter("ignore", ResourceWarning)
        try:
            exec(compile(script, "script", "exec"), {"__name__": "__main__"})
        except Exception:
            return printed.getvalue(), traceback.format_exc(limit=-3)
    return printed.getvalue(), ""
