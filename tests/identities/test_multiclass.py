"""The identities of the chapter on multiclass classification."""

from itertools import combinations, product

import sympy as sp


def hamming(u, v):
    return sum((1 - sp.S(a) * b) / 2 for a, b in zip(u, v, strict=True))


def test_duel_log_odds():
    p_j, p_k = sp.symbols("p_j p_k", positive=True)
    given_the_pair = p_k / (p_j + p_k)
    odds = sp.cancel(given_the_pair / (1 - given_the_pair))
    assert sp.expand_log(sp.log(odds)) == sp.log(p_k) - sp.log(p_j)


def test_votes_as_distance():
    for K in range(2, 7):
        pairs = list(combinations(range(K), 2))
        h = sp.symbols(f"h:{len(pairs)}")
        for c in range(K):
            codeword = [(c == k) - (c == j) for j, k in pairs]
            votes = sum(
                int(c == k) * (1 + answer) / 2 + int(c == j) * (1 - answer) / 2
                for (j, k), answer in zip(pairs, h, strict=True)
            )
            claimed = sp.Rational(len(pairs) + K - 1, 2) - votes
            assert sp.expand(hamming(codeword, h) - claimed) == 0


def test_triangle_slack():
    a, b = sp.symbols("a b")
    for u in (-1, 1):
        slack = hamming([a], [u]) + hamming([b], [u]) - hamming([a], [b])
        assert sp.expand(slack - (1 - a * u) * (1 - b * u) / 2) == 0


def test_shared_codeword():
    def formula(K, L):
        return 1 - sp.prod(1 - sp.Rational(k, 2**L) for k in range(1, K))

    for K, L in [(2, 1), (3, 1), (3, 4), (4, 3), (5, 2)]:
        sharing = sum(len(set(code)) < K for code in product(range(2**L), repeat=K))
        assert sp.Rational(sharing, 2 ** (K * L)) == formula(K, L)
    assert formula(3, 4) == sp.Rational(23, 128)


def test_exhaustive_distance():
    others, i = sp.symbols("others i", integer=True, nonnegative=True)
    assert sp.simplify(sp.summation(sp.binomial(others, i), (i, 0, others))) == 2**others
    for K in range(2, 7):
        columns = [(1, *signs) for signs in product([-1, 1], repeat=K - 1) if -1 in signs]
        rows = zip(*columns, strict=True)
        assert {hamming(u, v) for u, v in combinations(rows, 2)} == {2 ** (K - 2)}


def test_confidence_of_softmax():
    for K in range(2, 7):
        f = sp.symbols(f"f:{K}")
        for k in range(K):
            assert sp.expand(sum(f[k] - f[j] for j in range(K) if j != k) - K * f[k] + sum(f)) == 0
