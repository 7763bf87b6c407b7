"""A kernel matrix whose rows are computed when first read, since SMO never reads most of them."""

from collections.abc import Callable

import numpy as np

from slm_core._inputs import Floats


class KernelRows:
    """Stands in for `kernel(points, points)`, as far as `K[i]` and `K.diagonal()` go."""

    def __init__(self, kernel: Callable[[Floats, Floats], Floats], points: Floats) -> None:
        self._kernel, self._points = kernel, np.ascontiguousarray(points)
        self._rows: dict[int, Floats] = {}

    def __getitem__(self, i: int) -> Floats:
        if i not in self._rows:
            self._rows[i] = self._kernel(self._points[i : i + 1], self._points)[0]
        return self._rows[i]

    def diagonal(self) -> Floats:
        blocks = np.split(self._points, range(32, len(self._points), 32))
        return np.concatenate([self._kernel(block, block).diagonal() for block in blocks])
