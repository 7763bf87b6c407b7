"""The identities of the chapter on hidden Markov models, with sums over all paths as the truth."""

import itertools

import sympy as sp

K, N = 2, 4
STATES = range(K)
pi = sp.symbols(f"pi:{K}", positive=True)
a = sp.Matrix(K, K, sp.symbols(f"a:{K}:{K}", positive=True))
b = sp.Matrix(K, N, sp.symbols(f"b:{K}:{N}", positive=True))  # b[j, t] stands for b_j(x_t)


def paths(n):
    return list(itertools.product(STATES, repeat=n))


def joint(y, x=range(N)):
    moves = sp.prod(a[step] for step in itertools.pairwise(y))
    return pi[y[0]] * moves * sp.prod(b[j, x[t]] for t, j in enumerate(y))


def alpha(t, j):
    return sum(joint(y) for y in paths(t + 1) if y[t] == j)


def beta(t, i):
    """Condition on one past that ends in state i, by dividing its probability out."""
    past = (0,) * t + (i,)
    return sum(joint(past + rest) / joint(past) for rest in paths(N - t - 1))


def test_forward():
    for t, j in itertools.product(range(1, N), STATES):
        claimed = b[j, t] * sum(alpha(t - 1, i) * a[i, j] for i in STATES)
        assert sp.expand(alpha(t, j) - claimed) == 0


def test_backward():
    for t, i in itertools.product(range(N - 1), STATES):
        claimed = sum(a[i, j] * b[j, t + 1] * beta(t + 1, j) for j in STATES)
        assert sp.expand(beta(t, i) - claimed) == 0


def test_state_marginal():
    for t, i in itertools.product(range(N), STATES):
        through = sum(joint(y) for y in paths(N) if y[t] == i)
        assert sp.expand(through - alpha(t, i) * beta(t, i)) == 0


def test_pair_marginal():
    for t, i, j in itertools.product(range(N - 1), STATES, STATES):
        through = sum(joint(y) for y in paths(N) if y[t : t + 2] == (i, j))
        assert sp.expand(through - alpha(t, i) * a[i, j] * b[j, t + 1] * beta(t + 1, j)) == 0


def test_viterbi():
    """Both sides are the maximum of one set of products, as positive factors enter a maximum."""

    def candidates(t, j):
        return {joint(y) for y in paths(t + 1) if y[t] == j}

    for t, j in itertools.product(range(1, N), STATES):
        extended = {b[j, t] * p * a[i, j] for i in STATES for p in candidates(t - 1, i)}
        assert extended == candidates(t, j)
    c, z, gap = sp.symbols("c z gap", nonnegative=True)
    assert sp.expand(sp.Max(c * z, sp.expand(c * (z + gap))) - c * sp.Max(z, z + gap)) == 0


def test_complete_likelihood():
    x = (0, 1, 0, 0)
    for y in paths(N):
        steps, emitted = list(itertools.pairwise(y)), list(zip(y, x, strict=True))
        claimed = sp.log(pi[y[0]]) + sum(
            steps.count(cell) * sp.log(a[cell]) + emitted.count(cell) * sp.log(b[cell])
            for cell in paths(2)
        )
        assert sp.expand_log(sp.log(joint(y, x))) == claimed


def test_mean_duration():
    stay, d = sp.Symbol("a", positive=True), sp.Symbol("d", integer=True)
    mean, condition = sp.summation(d * stay**d, (d, 1, sp.oo)).args[0]
    assert condition == (stay < 1)
    assert sp.simplify(mean * (1 - stay) / stay - 1 / (1 - stay)) == 0
