"""The identities of the chapter on classification metrics."""

import sympy as sp

TP, FP, FN, TN, a, g = sp.symbols("TP FP FN TN a g", positive=True)


def precision(tp, fp):
    return tp / (tp + fp)


def f1(tp, fp, fn):
    return 2 * tp / (2 * tp + fp + fn)


def test_f1_harmonic():
    prec, rec = precision(TP, FP), TP / (TP + FN)
    assert sp.cancel(f1(TP, FP, FN) - 2 * prec * rec / (prec + rec)) == 0


def test_precision_from_rates():
    pi, tpr, fpr = (TP + FN) / (TP + FN + FP + TN), TP / (TP + FN), FP / (FP + TN)
    assert sp.cancel(precision(TP, FP) - pi * tpr / (pi * tpr + (1 - pi) * fpr)) == 0


def test_precision_step():
    n, change = TP + FP, precision(TP + a, FP + g - a) - precision(TP, FP)
    assert sp.cancel(change - g / (n + g) * (a / g - TP / n)) == 0


def test_auc_pairs():
    """Integrate the curve through four groups of tied scores, of any sizes."""
    positives, negatives, t = sp.symbols("a:4"), sp.symbols("b:4"), sp.Symbol("t")
    area = 0  # in counts, that is, times the number of pairs
    for j in range(4):
        tp = sum(positives[:j]) + t * positives[j]
        fp = sum(negatives[:j]) + t * negatives[j]
        area += sp.integrate(tp * fp.diff(t), (t, 0, 1))
    wins = sum(positives[i] * negatives[j] for j in range(4) for i in range(j))
    ties = sum(p * n for p, n in zip(positives, negatives, strict=True))
    assert sp.expand(area - (wins + ties / 2)) == 0


def test_micro_accuracy():
    C = sp.Matrix(4, 4, sp.symbols("c:16"))
    tp = sum(C[k, k] for k in range(4))
    fp = sum(C[j, k] for k in range(4) for j in range(4) if j != k)
    fn = sum(C[k, j] for k in range(4) for j in range(4) if j != k)
    for micro in (precision(tp, fp), tp / (tp + fn), f1(tp, fp, fn)):
        assert sp.cancel(micro - C.trace() / sum(C)) == 0


def test_guessing_f1():
    N, pi, q = sp.symbols("N pi q", positive=True)
    score = f1(N * pi * q, N * (1 - pi) * q, N * pi * (1 - q))
    assert sp.cancel(score - 2 * pi * q / (pi + q)) == 0
    assert sp.factor(score.diff(q)).is_positive


def test_f1_step():
    before, after = f1(TP, FP, FN), f1(TP + a, FP + g - a, FN - a)
    n, n_positive = TP + FP, TP + FN
    assert sp.cancel(after - before - 2 * g / (n + g + n_positive) * (a / g - before / 2)) == 0
