"""The penalized log loss of a conditional random field."""

from slm_core._inputs import Floats


def crf_risk(
    w: Floats, observed: Floats, expected: Floats, log_z: Floats, *, lam: float
) -> tuple[float, Floats]:
    r"""Return the structural risk of a conditional random field, and its gradient.

    $$
    \frac1N \sum_{i=1}^N \bigl[\ln Z_w(x_i) - w^\top F(x_i, y_i)\bigr]
    + \lambda \lVert w\rVert_2^2
    $$

    `observed` is $\sum_i F(x_i, y_i)$, `expected` is its expectation when the model
    draws the tags, and `log_z` holds $\ln Z_w(x_i)$ for each of the $N$ sentences.
    """
    n = len(log_z)
    risk = (log_z.sum() - w @ observed) / n + lam * (w @ w)
    gradient = (expected - observed) / n + 2 * lam * w
    return float(risk), gradient
