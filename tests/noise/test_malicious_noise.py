from dataclasses import dataclass

import numpy as np
import pytest
from scipy.special import erf

import lecture_lib as ll
from lecture_lib.marginals import Cube, Gaussian, Sphere
from lecture_lib.noise import Clones, Cluster, InBand, Malicious, Spray


@dataclass(frozen=True, kw_only=True)
class Plant(Malicious):
    X: tuple = ((50.0, 0.0),)
    y: tuple = (-1,)

    def attack(self, n, band, w_star, u, rng):
        return self.X, self.y


def plane(noise, marginal=Gaussian):
    return ll.Problem(marginal(2), noise, w_star=[0, 1])


def test_a_share_eta_is_replaced_and_the_rest_is_clean():
    oracle = plane(Plant(eta=0.1)).oracle()
    sample = oracle.draw(40_000)
    planted, y = sample.X[:, 0] == 50, sample.labels()
    assert [half.mean() for half in np.split(planted, 2)] == pytest.approx([0.1, 0.1], abs=0.008)
    assert np.array_equal(y, np.where(planted, -1, ll.sign(sample.X[:, 1])))
    assert (oracle.points_drawn, oracle.labels_used) == (40_000, 40_000)


@pytest.mark.parametrize(("eta", "gamma"), [(0.2, 1), (0.02, 0.02), (1e-9, 1e-9)])
@pytest.mark.parametrize(("n", "calls"), [(20_000, 1), (1, 1000)])
def test_the_adversary_acts_before_the_band(eta, gamma, n, calls):
    # One of its two points lies in the band.
    oracle = plane(Plant(eta=eta, X=((50, 0), (50, 9)), y=(-1, -1))).oracle()
    X = np.vstack([oracle.draw(n, ll.Band([0, 1], gamma)).X for _ in range(calls)])
    hit = eta / 2 + (1 - eta) * erf(gamma / np.sqrt(2))
    assert len(X) == n * calls and (np.abs(X[:, 1]) <= gamma).all()
    assert np.mean(X[:, 0] == 50) == pytest.approx(eta / 2 / hit, abs=2 / np.sqrt(len(X)))
    assert oracle.points_drawn == pytest.approx(len(X) / hit, rel=4 / np.sqrt(len(X)))


def test_an_attack_that_misses_the_band_only_wastes_draws():
    oracle = plane(Cluster(eta=0.4)).oracle()
    sample = oracle.draw(5000, ll.Band([0, 1], 1e-6))
    assert np.array_equal(sample.labels(), ll.sign(sample.X[:, 1]))
    assert oracle.points_drawn == pytest.approx(5000 / (0.6 * erf(1e-6 / np.sqrt(2))), rel=0.06)


def test_a_band_with_no_honest_mass():
    problem = plane(Plant(eta=0.1), Cube)
    assert problem.sample(3, band=ll.Band([1, 0], 60, 40))[0].tolist() == [[50, 0]] * 3
    assert problem.sample(3, band=ll.Band([1, 0], 30, 20))[0].shape == (0, 2)


def test_the_honest_points_stay_put_as_eta_grows():
    clean, _ = plane(None).sample(200)
    for eta in (0, 0.05, 0.3):
        X, _ = plane(Plant(eta=eta)).sample(200)
        honest = X[X[:, 0] != 50]
        assert np.array_equal(honest, clean[: len(honest)])


def test_a_cluster_drags_the_average():
    problem = ll.Problem(Gaussian(4), Cluster(eta=0.1, length=5))
    X, y = problem.sample(100_000)
    expected = 0.9 * np.sqrt(2 / np.pi) * problem.w_star - 0.5 * (problem.w_star + problem.u) / np.sqrt(2)
    assert y @ X / len(y) == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize(("kind", "length"), [(Clones, 4), (Spray, 2.5), (InBand, 2.5)])
def test_attacks_stay_on_the_sphere_and_pull_in_proportion_to_their_length(kind, length):
    problem = ll.Problem(Sphere(16), kind(eta=0.2, length=length))
    X, y = problem.sample(4000)
    planted = y != problem.clean_labels(X)
    assert np.linalg.norm(X, axis=1) == pytest.approx(4)
    assert planted.mean() == pytest.approx(0.2, abs=0.03)
    assert X[planted] @ problem.u == pytest.approx(length / np.sqrt(2))


@pytest.mark.parametrize("normal", [[0.1, 1, 0], "u"])
def test_the_adaptive_attack_wastes_no_turn(normal):
    problem = ll.Problem(Gaussian(3), InBand(eta=0.01, length=20), w_star=[0, 1, 0])
    X, _ = problem.sample(5000, band=ll.Band(problem.u if normal == "u" else normal, 0.05))
    share = 0.01 / (0.01 + 0.99 * erf(0.05 / np.sqrt(2)))
    assert np.mean(np.linalg.norm(X, axis=1) > 19) == pytest.approx(share, abs=0.02)


def test_disagreement_is_measured_on_the_honest_law():
    assert plane(Cluster(eta=0.3), Cube).disagreement([1, 2]) == pytest.approx(1 / 8, rel=0.03)


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("excess_error", lambda: plane(Cluster(eta=0.1)).excess_error([0, 1])),
        ("flip_probability", lambda: plane(Cluster(eta=0.1)).flip_probability([[0, 1]])),
        ("eta", lambda: Cluster(eta=0.5)),
        ("length", lambda: Cluster(eta=0.1, length=0)),
        ("the attack's X", lambda: plane(Plant(eta=0.1, X=((1, 2, 3),))).sample(5)),
        ("the attack's y", lambda: plane(Plant(eta=0.1, y=(2,))).sample(5)),
    ],
)
def test_the_error_names_the_cause(name, call):
    with pytest.raises(ValueError, match=f"^{name}"):
        call()
