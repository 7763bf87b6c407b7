"""The structural risk of a linear model, for any loss and any penalty."""

import numpy as np

from slm_core._inputs import Floats
from slm_core.strategy._chords import FAR, Chords, Elementwise, chords, slopes
from slm_core.strategy._penalties import Penalty, l1_penalty, l2_penalty


class LinearRisk:
    """The function shares @ losses(A w + b) + lam * penalty(w) of theta = (w, b).

    It has a term for each entry of Z theta: the N scores, and then the weights if they are
    penalized. Unless the penalty ties weights together, it is the sum of these terms.
    """

    def __init__(
        self, A: Floats, losses: Elementwise, shares: Floats, penalty: Penalty, lam: float
    ) -> None:
        self.losses, self.shares, self.penalty, self.lam = losses, shares, penalty, lam
        self.N, p = A.shape
        self.has_own_penalty = lam > 0 and penalty not in (l1_penalty, l2_penalty)
        self.Z = np.block([[A, np.ones((self.N, 1))], [np.eye(p if lam else 0, p + 1)]])
        usual = [np.median(a[a > 0]) if a.any() else 1.0 for a in np.abs(A.T)]
        self._remoteness = np.full(len(self.Z), np.inf)
        self._remoteness[: self.N] = np.abs(A / usual).max(axis=1, initial=1.0)

    def __call__(self, theta: Floats) -> float:
        risk = self.shares @ self.losses(self.Z[: self.N] @ theta)
        return float(risk + (self.lam and self.lam * self.penalty(theta[:-1].copy())))

    def terms(self, u: Floats, others: Floats | None = None) -> Floats:
        """Return each term at u = Z theta. A weight's is the penalty with the `others` held."""
        scores, w = u[: self.N], u[self.N :]
        if not self.has_own_penalty:
            prices = np.abs(w) if self.penalty is l1_penalty else w**2
        else:
            held = np.zeros(len(w)) if others is None else others
            prices = np.array([self.penalty(v) for v in np.where(np.eye(len(w)), w, held)])
        return np.concatenate([self.shares * self.losses(scores), self.lam * prices])

    def chords(self, theta: Floats, sag: float, reach: float = FAR) -> Chords:
        """Return the chords of the terms. That of an ordinary sample is `reach` long at most."""
        rounding = 4e-15 * (np.abs(self.Z) @ np.abs(theta))
        longest = np.minimum(reach * self._remoteness, FAR)
        return chords(self.terms, self.Z @ theta, sag, rounding, longest)

    def gradient(self, theta: Floats, h: Floats) -> Floats:
        """Return the gradient by the chain rule, from differences of the steps `h`."""
        u = self.Z @ theta
        return slopes(lambda moved: self.terms(moved, u[self.N :]), u, h) @ self.Z

    def is_convex_sum(self, a: Floats, b: Floats, sag: float) -> bool:
        """Say whether, at these two points and between them, the risk is a sum of convex terms."""
        first, middle, last = (self.terms(self.Z @ theta) for theta in (a, (a + b) / 2, b))
        slope, curvature, width = self.chords(a, sag)
        plateau = ((slope == 0) & (width > 1e50))[: self.N].any()
        if plateau or curvature.min() < 0 or np.any(middle > (first + last) / 2 + sag):
            return False
        if not self.has_own_penalty:
            return True
        base = self.lam * self.penalty(0 * b[:-1])
        whole = self.lam * self.penalty(b[:-1].copy()) - base
        return bool(np.isclose(whole, np.sum(last[self.N :] - base), rtol=1e-12, atol=0))
