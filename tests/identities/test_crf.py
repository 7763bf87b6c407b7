"""The identities of the chapter on conditional random fields."""

import itertools

import sympy as sp

TAGS, N = range(2), 3
v0 = sp.symbols("s:2", real=True)
v = sp.Matrix(2, 2, sp.symbols("v:2:2", real=True))
u = sp.Matrix(N, 2, sp.symbols(f"u:{N}:2", real=True))
PATHS = list(itertools.product(TAGS, repeat=N))

# A general log-linear model: three outcomes, two weights, any feature counts.
w = sp.Matrix(sp.symbols("w:2", real=True))
F = [sp.Matrix(sp.symbols(f"F{y}_:2", real=True)) for y in range(3)]
Z = sum(sp.exp(w.dot(f)) for f in F)


def score(y):
    steps = sum(v[step] for step in itertools.pairwise(y))
    return v0[y[0]] + sum(u[t, j] for t, j in enumerate(y)) + steps


def expectation(function):
    terms = [sp.exp(w.dot(f)) / Z * function(f) for f in F]
    return sum(terms[1:], terms[0])


def vanishes(matrix):
    weights = {sp.exp(w.dot(f)): sp.Dummy(positive=True) for f in F}
    weights |= {key**2: value**2 for key, value in weights.items()}
    return matrix.xreplace(weights).applyfunc(sp.cancel).is_zero_matrix


def test_crf_forward():
    alpha = [sp.exp(v0[j] + u[0, j]) for j in TAGS]
    for t in range(1, N):
        alpha = [sp.exp(u[t, j]) * sum(alpha[i] * sp.exp(v[i, j]) for i in TAGS) for j in TAGS]
    assert sp.expand(sum(alpha) - sum(sp.exp(score(y)) for y in PATHS)) == 0


def test_hmm_as_crf():
    p = {weight: sp.Dummy(positive=True) for weight in [*v0, *v, *u]}
    logs = {weight: sp.log(probability) for weight, probability in p.items()}
    weights = [sp.exp(score(y).xreplace(logs)) for y in PATHS]
    joint = [
        p[v0[i]] * p[u[0, i]] * p[v[i, j]] * p[u[1, j]] * p[v[j, k]] * p[u[2, k]]
        for i, j, k in PATHS
    ]
    assert [e / sum(weights) for e in weights] == [q / sum(joint) for q in joint]


def test_log_partition_gradient():
    assert vanishes(sp.log(Z).diff(w) - expectation(lambda f: f))


def test_crf_gradient():
    lam, observed = sp.Symbol("lambda"), [F[0], F[2]]
    risk = sum(-sp.expand_log(sp.log(sp.exp(w.dot(f)) / Z)) for f in observed) / 2 + lam * w.dot(w)
    differences = [expectation(lambda f: f) - f for f in observed]
    assert vanishes(risk.diff(w) - (differences[0] + differences[1]) / 2 - 2 * lam * w)


def test_log_partition_hessian():
    mean = expectation(lambda f: f)
    assert vanishes(sp.hessian(sp.log(Z), w) - expectation(lambda f: f * f.T) + mean * mean.T)


def test_expected_counts():
    p = dict(zip(PATHS, sp.symbols(f"p:{len(PATHS)}"), strict=True))
    phi, weights = sp.symbols(f"phi:{N}"), sp.symbols("w:2")
    linear = {u[t, j]: weights[j] * phi[t] for t in range(N) for j in TAGS}

    def expected_count(weight):
        return sum(p[y] * score(y).xreplace(linear).diff(weight) for y in PATHS)

    def marginal(t, *tags):
        return sum(p[y] for y in PATHS if y[t : t + len(tags)] == tags)

    for j, k in itertools.product(TAGS, TAGS):
        attribute = sum(marginal(t, j) * phi[t] for t in range(N))
        assert sp.expand(expected_count(weights[j]) - attribute) == 0
        assert (
            sp.expand(expected_count(v[j, k]) - sum(marginal(t, j, k) for t in range(N - 1))) == 0
        )


def test_independent_tags():
    z = sum(sp.exp(score(y)) for y in PATHS).subs(dict.fromkeys([*v0, *v], 0))
    assert sp.expand(z - sp.prod(sum(sp.exp(u[t, j]) for j in TAGS) for t in range(N))) == 0
