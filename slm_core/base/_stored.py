"""What a pickle from an earlier release lacks, and the values under which it answers as it did."""

from typing import Any

# By the name of a class; each entry covers its subclasses too.
MISSING: dict[str, dict[str, Any]] = {
    "AdaBoost": {"_first_code": 0},
    "ChainTagger": {"_tag_order": None},
    "DecisionTree": {"_choices": None},
    "KNNClassifier": {"p": 2, "_p": 2, "_ties_to_nearest": False, "_rows": None},
}


def completed(kind: type, state: dict[str, Any]) -> dict[str, Any]:
    """Return the attributes of an unpickled estimator, with those that it was stored without."""
    for base in kind.__mro__:
        if base.__module__.startswith("slm_core."):
            state = MISSING.get(base.__name__, {}) | state
    return state
