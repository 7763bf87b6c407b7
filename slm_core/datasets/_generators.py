"""Samples from distributions whose truth is known."""

import numpy as np

from slm_core._inputs import Floats, Seed, as_rng, check_int, check_real


def noisy_sine(n: int = 10, *, noise_std: float = 0.1, rng: Seed = None) -> tuple[Floats, Floats]:
    r"""Return one period of a sine, observed with Gaussian noise.

    $$
    y_i = \sin 2\pi x_i + \varepsilon_i, \qquad \varepsilon_i \sim \mathcal{N}(0, \sigma^2)
    $$

    Parameters
    ----------
    n
        The number of points. They are equally spaced on $[0, 1]$, both ends included.
    noise_std
        The standard deviation $\sigma$ of the noise.
    rng
        A seed or generator for the noise.

    Returns
    -------
    x, y : ndarray of shape (n,)

    Examples
    --------
    >>> x, y = noisy_sine(5, noise_std=0)
    >>> x.tolist(), float(y[1])
    ([0.0, 0.25, 0.5, 0.75, 1.0], 1.0)
    """
    n, noise_std = check_int(n, "n", low=1), check_real(noise_std, "noise_std", low=0)
    x = np.linspace(0, 1, n)
    return x, np.sin(2 * np.pi * x) + as_rng(rng, "rng").normal(0, noise_std, n)
