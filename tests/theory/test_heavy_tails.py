"""Lemma 2 under Student's t."""

import numpy as np
import pytest

import lecture_lib as ll
from lecture_lib.marginals import Gaussian, Laplace, StudentT
from lecture_lib.noise import Far
from lecture_lib.theory.heavy_tails import share_outside, width_needed


def test_the_share_outside_matches_independent_quadrature():
    gaussian, heavy = Gaussian(2), StudentT(2, dof=5)
    assert share_outside(gaussian, theta=0.01, gamma=0.03) == pytest.approx(0.0010, abs=5e-5)
    assert share_outside(heavy, theta=0.01, gamma=0.03) == pytest.approx(0.0062, abs=5e-5)
    assert share_outside(gaussian, theta=0.01, gamma=0.05) < 1e-6
    assert share_outside(heavy, theta=0.01, gamma=0.05) == pytest.approx(0.00067, abs=1e-5)


@pytest.mark.parametrize("law", [Gaussian(4), StudentT(4, dof=3)])
def test_the_width_needed_leaves_that_share_of_sampled_points_outside(law):
    X, _ = law.draw(300_000, seed=0)
    wedge = X[X[:, 0] * (X[:, :2] @ [np.cos(0.5), np.sin(0.5)]) < 0]
    gamma = 0.5 * width_needed(law, share=0.02, theta=0.5)
    assert np.mean(np.abs(wedge[:, 0]) > gamma) == pytest.approx(0.02, rel=0.1)


def test_the_share_outside_names_the_laws_that_it_knows():
    with pytest.raises(ValueError, match="Gaussian or a StudentT"):
        share_outside(Laplace(2), theta=0.1, gamma=0.1)


@pytest.mark.parametrize("dof", [3, 8])
@pytest.mark.parametrize("seed", range(3))
def test_localization_survives_heavy_tails_and_the_one_shot_hinge_does_not(dof, seed):
    problem = ll.Problem(StudentT(5, dof), Far(nu=0.02), seed=seed)
    fit = ll.learn_agnostic(problem.oracle(seed), epsilon=0.01)
    rivals = [ll.learn_hinge(problem.oracle(seed), n=fit.labels_used, tau=tau) for tau in (0.03, 0.1, 1)]
    assert problem.disagreement(fit) < 0.1 * 0.02 and min(map(problem.disagreement, rivals)) > 0.02
