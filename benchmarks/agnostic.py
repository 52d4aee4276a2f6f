"""`learn_agnostic` with its defaults, over all marginals, the built-in adversaries and random ones."""

from dataclasses import dataclass

import numpy as np
from timing import FIRST_SEED, table

import lecture_lib as ll
from lecture_lib.experiments import compare
from lecture_lib.learners.agnostic import default_schedule
from lecture_lib.learners.one_shot import learn_logistic
from lecture_lib.noise.adversarial import ADVERSARIAL, Adversarial, Detached, Far, Tips

EPSILON = 0.001  # small beside ν, so that it hides nothing


@dataclass(frozen=True, kw_only=True)
class RandomAdversary(Adversarial):
    """Spares a wedge or a strip along the boundary, then ranks by a random mix of leverage and nearness."""

    seed: int

    def rank(self, m, s):
        rng = np.random.default_rng(self.seed)
        tilt, margin = np.arctan2(np.abs(m), np.abs(s)) / np.pi, np.abs(m) / 2.5
        depth = (tilt if rng.random() < 0.6 else margin) / self.nu  # about 1 at a mass of ν
        spared, leverage, ripple = rng.uniform(-0.5, 2), rng.exponential(1.5), rng.exponential(0.3)
        score = leverage * np.abs(s) - depth + ripple * np.sin(rng.uniform(1, 20) * depth)
        return np.where((m * s > 0) & (depth > spared), score, -np.inf)


def problem_number(i, d, nu):
    """Half the adversaries are random, and a fifth of the targets lie on an axis."""
    rng = np.random.default_rng(i)
    named = [kind(nu=nu) for kind in ADVERSARIAL]
    named += [Tips(nu=nu, reach=rng.uniform(1.5, 5)), Detached(nu=nu, reach=rng.uniform(0.4, 1.4))]
    noise = RandomAdversary(nu=nu, seed=i) if i // 6 % 2 else named[i % 7]
    return ll.Problem(ll.marginals.ALL[i % 6](d), noise, seed=i, w_star=None if i % 5 else np.eye(d)[0])


def one_run(i, d, nu):
    problem = problem_number(i, d, nu)
    with ll.may_fail():
        fit = ll.learn_agnostic(problem.oracle(i), epsilon=EPSILON)
        plain = ll.localize(problem.oracle(i), ll.hinge_step, default_schedule(d), epsilon=EPSILON)
    ours, unguarded = problem.disagreement(fit), problem.disagreement(plain)
    return ours, unguarded, fit.stop_reason == "completed", fit.labels_used


def row(d, nu, runs, first):
    ours, unguarded, completed, labels = np.array([one_run(first + i, d, nu) for i in range(runs)]).T
    return (
        f"d = {d}, ν = {nu}",
        f"{np.sum(ours <= 2 * nu + EPSILON)} of {runs}",
        f"{completed.sum():.0f}",
        f"{np.median(ours) / nu:.2f}",
        f"{ours.max() / nu:.2f}",
        f"{unguarded.max() / nu:.2f}",
        f"{np.median(labels):,.0f}",
    )


def against_logistic(law, d):
    """Logistic regression gets as many labels as the most that any of our runs used, and its best penalty."""

    def far(nu, seed):
        return ll.Problem(law(d), Far(nu=nu), seed=FIRST_SEED + seed)

    def run(learner, labels):
        return compare({"it": learner}, far, [0.03], labels=labels, seeds=7, practice=1)["it"]

    ours = run(lambda oracle, nu, n: ll.learn_agnostic(oracle, epsilon=0.01), 10**6)
    labels = int(ours.labels_used.max())
    rival = run([lambda o, nu, n, p=p: learn_logistic(o, n=n, penalty=p) for p in (1e-6, 0.01, 1)], labels)
    distances = f"{ours.median[0]:.4f}", f"{rival.median[0]:.3f}"
    ratios = rival.scores / ours.scores
    return f"{law(d)}", f"{labels:,}", *distances, f"{np.median(ratios):.0f}", f"{ratios.min():.1f}"


def main():
    cases = [
        (2, 0.01, 84),
        (2, 0.1, 84),
        (5, 0.003, 84),
        (5, 0.03, 84),
        (5, 0.2, 84),
        (20, 0.03, 24),
        (50, 0.03, 6),
    ]
    header = ["learn_agnostic", "within 2ν + ε", "completed", "median disagreement/ν", "worst"]
    rows = [row(*case, first=FIRST_SEED + 420 * j) for j, case in enumerate(cases)]
    table([*header, "worst without safeguards", "median labels"], rows)
    header = ["Far flips, ν = 0.03", "labels", "our distance", "logistic", "median ratio", "least ratio"]
    laws = [(law, 5) for law in ll.marginals.ALL] + [(ll.marginals.Gaussian, d) for d in (2, 20)]
    table(header, [against_logistic(*case) for case in laws])


if __name__ == "__main__":
    main()
