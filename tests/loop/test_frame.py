"""Frames and whitening."""

from functools import partial

import numpy as np
import pytest

import lecture_lib as ll
from lecture_lib.loop.frame import sparse_frame
from lecture_lib.loop.whitening import robust_whitening
from lecture_lib.marginals import Gaussian
from lecture_lib.noise import Cluster


@pytest.mark.parametrize("length", [8, 30, 1e6])
def test_whitening_ignores_planted_points(length):
    M = robust_whitening(ll.Problem(Gaussian(10), Cluster(eta=0.02, length=length)).oracle(), eta=0.02)
    assert np.linalg.svd(M, compute_uv=False) == pytest.approx(1, abs=0.15)


LEARNERS = {
    "massart": partial(ll.learn_massart, beta=0.8, epsilon=0.1),
    "sigmoid": partial(ll.learn_sigmoid, beta=0.8, epsilon=0.1),
    "agnostic": partial(ll.learn_agnostic, epsilon=0.1),
    "malicious": partial(ll.learn_malicious, eta=0.005, epsilon=0.1),
    "daniely": partial(ll.learn_daniely, epsilon=0.1, degree=1),
    "sparse_massart": partial(ll.learn_sparse_massart, beta=0.8, epsilon=0.1, sparsity=4),
    "sparse_agnostic": partial(ll.learn_sparse_agnostic, epsilon=0.1, sparsity=4),
    "zhang": partial(ll.learn_zhang, epsilon=0.1, sparsity=4),
    "BIHT": partial(ll.learn_biht, n=5000, sparsity=4),
    "Plan–Vershynin": partial(ll.learn_plan_vershynin, n=20_000, sparsity=4, threshold=True),
    "hinge": partial(ll.learn_hinge, n=5000, tau=0.3),
    "logistic": partial(ll.learn_logistic, n=5000),
    "polynomial": partial(ll.learn_polynomial, n=20_000, degree=1),
    "filtertron": partial(ll.learn_filtertron, n=3000, eta=0, steps=500),
    "bfkv": partial(ll.learn_bfkv, n=10_000, eta=0, epsilon=0.04),
}


@pytest.mark.parametrize("name", LEARNERS)
@pytest.mark.parametrize("dirt", ["offset and ones", "offset alone", "wild cells", "all at once"])
def test_an_untidy_table_gives_the_right_answer(name, dirt):
    rng, w_star = np.random.default_rng(0), np.pad([2, -1, -1], (0, 9))
    Z = rng.standard_normal((60_000, 12))
    y = ll.sign(Z @ w_star + 0.5 * (dirt == "offset and ones"))
    X = Z + {"wild cells": 0, "all at once": 1e6}.get(dirt, 20)
    X = np.column_stack([X, np.ones(len(X))]) if dirt in ("offset and ones", "all at once") else X
    X = X * np.geomspace(1e-4, 1e4, X.shape[1]) if dirt == "all at once" else X
    wild = (rng.random(X.shape) < 0.001) & (dirt in ("wild cells", "all at once"))
    wild[:, 12:] = False
    fit = LEARNERS[name](ll.Pool(np.where(wild, -9999 * X.std(axis=0), X), y))
    assert fit.stop_reason == "completed" and np.mean(fit.predict(X) != y) < 0.035
    assert "sparsity" not in LEARNERS[name].keywords or np.count_nonzero(fit.w) <= 4


def test_the_average_leaves_out_wild_rows():
    problem = ll.Problem(Gaussian(5))
    X, y = problem.sample(20_000)
    X[::200, 0] = -9999
    assert problem.distance(ll.learn_average(ll.Pool(X, y), n=20_000)) < 0.05


def test_a_rare_indicator_is_no_wild_cell():
    rng = np.random.default_rng(0)
    X = np.column_stack([rng.standard_normal((5000, 3)), rng.random(5000) < 0.01])
    assert sparse_frame(X, 2).points(X)[:, 3].max() == pytest.approx(20)


@pytest.mark.parametrize("constant", [0, 7])
def test_a_centred_frame_keeps_bands_and_sparse_halfspaces(constant):
    X = np.column_stack([Gaussian(4).draw(2000, seed=0)[0] * [1, 9, 1, 1] + 30, np.full(2000, constant)])
    frame, w = sparse_frame(X, 3), ll.unit([1, -1, 0, 0, 0.1 * bool(constant)])
    Z, band = frame.points(X), ll.Band(frame.inward(w), 0.5, 0.1)
    assert np.abs(Z[:, :-1].mean(axis=0)).max() < 1e-9
    assert np.array_equal(ll.sign(Z @ band.w), ll.sign(X @ w))
    assert np.array_equal(frame.band(band).contains(X), band.contains(Z)) and band.contains(Z).any()
    assert frame.outward(band.w) == pytest.approx(w)


@pytest.mark.parametrize(
    ("mixing", "units"),
    [(7 * np.eye(2), "given"), (np.diag([1, 100]), "rescaled"), (np.eye(2) + 3, "whitened")],
)
def test_the_fit_names_the_units_of_epsilon(mixing, units):
    X, y = ll.Problem(Gaussian(2)).sample(20_000)
    fit = ll.learn_sigmoid(ll.Pool(X @ mixing, y), beta=1, epsilon=0.1)
    cost = f"{fit.labels_used} labels, {fit.points_drawn:,} draws"
    assert repr(fit) == f"<Fit: Halfspace, completed, {cost}, ε in {units} units>"
