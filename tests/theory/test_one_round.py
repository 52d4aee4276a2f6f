"""Lemmas 5 to 7, and Theorem 3's constants."""

import numpy as np
import pytest
from references import cases

import lecture_lib as ll
from lecture_lib.marginals import Gaussian
from lecture_lib.theory.one_round import measure_chain, theorem_3_constants


@pytest.mark.parametrize("case", [c for c in cases("gaussian_clean_hinge_in_band") if c["gamma"] <= 1])
def test_lemma_7_against_quadrature(case):
    problem = ll.Problem(Gaussian(2), w_star=[0, 1])
    w = np.array([np.sin(case["theta"]), np.cos(case["theta"])])
    stage = ll.Stage(w, max(case["theta"], 0.01), ll.Band(w, case["gamma"]), case["tau"], 1)
    chain = measure_chain(problem, stage, ll.Halfspace(w))
    assert chain.lemma_7.measured == pytest.approx(case["hinge"], abs=0.005)
    assert all(link.measured <= link.bound for link in (chain.lemma_7, chain.lemma_6, chain.lemma_5))


def test_the_theorems_constants():
    constants = theorem_3_constants(beta=0.2)
    assert (constants.C, constants.lam) == pytest.approx((1.57, 0.095), rel=0.005)
    assert constants.e_kkms == pytest.approx(0.2 * (0.095 / 16.16) ** 4, rel=0.03)
