import numpy as np
import pytest
from scipy.special import ndtri

import lecture_lib as ll
from lecture_lib.noise.adversarial import Coins, Detached, Tips


@pytest.mark.parametrize("law", ll.marginals.ALL)
@pytest.mark.parametrize("adversary", [ll.noise.Wedge, ll.noise.Far])
@pytest.mark.parametrize("nu", [0, 0.03])
def test_the_flipped_share_is_nu(law, adversary, nu):
    problem = ll.Problem(law(3), adversary(nu=nu))
    X, y = problem.sample(200_000, seed=1)
    assert np.mean(y != problem.clean_labels(X)) == pytest.approx(nu, rel=0.06)


@pytest.mark.parametrize("nu", [0.002, 0.05])
def test_gaussian_cutoffs_match_their_closed_forms(nu):
    X = np.random.default_rng(0).standard_normal((300_000, 2))
    wedge, far = (
        ll.Problem(ll.marginals.Gaussian(2), noise(nu=nu), w_star=[0, 1]).flip_probability(X)
        for noise in (ll.noise.Wedge, ll.noise.Far)
    )
    rival = [-np.sin(np.pi * nu), np.cos(np.pi * nu)]
    assert np.mean(wedge != (ll.sign(X @ rival) != ll.sign(X[:, 1]))) < 1e-4
    assert np.mean(far != ((X.prod(axis=1) > 0) & (np.abs(X[:, 0]) > -ndtri(nu)))) < 1e-4


def test_tips_detached_and_coins_flip_where_they_say():
    X = np.random.default_rng(0).standard_normal((300_000, 2))
    depth = np.arctan(X[:, 1] / X[:, 0]) / (np.pi * 0.04)  # the mass, in units of ν, of the wedge up to x
    tips, detached, coins = (
        ll.Problem(ll.marginals.Gaussian(2), noise, w_star=[0, 1]).flip_probability(X)
        for noise in (Tips(nu=0.04), Detached(nu=0.04, reach=0.5), Coins(nu=0.04))
    )
    assert np.mean(detached != ((depth > 0.5) & (depth < 1.5))) < 2e-4
    assert np.mean(coins != 0.5 * ((depth > 0) & (depth < 2))) < 2e-4
    in_wedge, leverage = (depth > 0) & (depth < 3), np.abs(X[:, 0])
    assert np.array_equal(tips, in_wedge & (leverage >= leverage[tips == 1].min()))
    assert tips.mean() == pytest.approx(0.04, rel=0.03)


@pytest.mark.parametrize(
    ("make", "name"), [(lambda: Tips(nu=0.1, reach=-1), "reach"), (lambda: Coins(nu=0.3), "nu")]
)
def test_bad_parameters(make, name):
    with pytest.raises(ValueError, match=name):
        make()
