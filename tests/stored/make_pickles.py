"""Writes 0.1.pickle. Run it with version 0.1 of the package, commit 4813d61, first on the path."""

import pickle
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import lecture_lib as ll
from lecture_lib.estimators import RobustHalfspaceClassifier


def fields(value):
    """Everything that the object holds, as plain data."""
    if isinstance(value, tuple):
        return [fields(item) for item in value]
    if hasattr(value, "__dataclass_fields__"):
        return {"class": type(value).__name__} | {name: fields(v) for name, v in vars(value).items()}
    return value.tolist() if isinstance(value, np.ndarray) else value


def main():
    problem = ll.Problem(ll.marginals.Gaussian(2), ll.noise.Detached(nu=0.05))
    X, y = problem.sample(3000)
    fits = [
        ll.learn_massart(problem.oracle(), beta=0.5, epsilon=1, keep_points=2),
        ll.learn_malicious(problem.oracle(), eta=0.1, epsilon=0.5, keep_points=2),
        ll.learn_daniely(problem.oracle(), epsilon=0.5, degree=3),
        ll.learn_polynomial(problem.oracle(), n=500, degree=2),
        ll.learn_chow(problem.oracle(), degree=1, eta=0.05),
        ll.learn_bfkv(problem.oracle(), n=500, eta=0.05),
    ]
    table = pd.DataFrame(X, columns=["a", "b"])
    steps = ["sigmoid", ll.hinge_step, partial(ll.polynomial_step, degree=1), ll.sigmoid_step]
    models = [RobustHalfspaceClassifier(step).fit(table, np.where(y > 0, "yes", "no")) for step in steps]
    stored = {
        "X": X[:20].tolist(),
        "fits": [(pickle.dumps(fit), fields(fit), fit.predict(X[:20]).tolist()) for fit in fits],
        "models": [(pickle.dumps(model), model.decision_function(table[:20]).tolist()) for model in models],
    }
    Path(__file__).with_name("0.1.pickle").write_bytes(pickle.dumps(stored))


if __name__ == "__main__":
    main()
