"""The limits on large tables, and on fits that pass over their data many times."""

from slm_core._inputs import check_int

MANY, MAX_CELLS = 100, 20_000_000
SECONDS, FEWEST_PASSES = 60, 150


def check_cells(k: int, n: int, found: str, remedy: str, few: int = MANY) -> None:
    """Refuse a huge table of `k` by `n` cells. With `few` rows, it is about the data's size."""
    if k > few and k * n > MAX_CELLS:
        raise ValueError(f"{found}, and their product may be {MAX_CELLS:,} at most. {remedy}")


def iteration_limit(max_iter: int | None, nanoseconds: float, found: str) -> int:
    """Return `max_iter`, or by default what fits in a minute if a pass takes `nanoseconds`.

    That time is reckoned from the sizes alone, so every machine gives the same fit.
    """
    passes = int(SECONDS * 1e9 / nanoseconds)
    if passes < FEWEST_PASSES:
        raise ValueError(
            f"{found}, so a fit would take minutes. At most {passes / FEWEST_PASSES:.1%} of that "
            "work is accepted: use fewer of them, as by fitting a random subset."
        )
    most = min(1000, passes - 50)  # finding the start takes passes too
    return most if max_iter is None else check_int(max_iter, "max_iter", low=1)
