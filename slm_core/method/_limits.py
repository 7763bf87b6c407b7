"""The limit on tables that have a row or a column for each class, tag or component."""

MANY, MAX_CELLS = 100, 20_000_000


def check_cells(k: int, n: int, found: str, remedy: str, most: int = MAX_CELLS) -> None:
    """Refuse a table of `k` by `n` cells that is far larger than the data that it comes from."""
    if k > MANY and k * n > most:
        raise ValueError(
            f"{found}. Where the first is over {MANY}, their product may be {most:,} at most. "
            + remedy
        )
