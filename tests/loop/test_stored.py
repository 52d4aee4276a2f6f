"""Fits and estimators that version 0.1 pickled load whole."""

import pickle
from pathlib import Path

import pandas as pd
import pytest
from stored.make_pickles import fields

import lecture_lib as ll

STORED = pickle.loads((Path(__file__).parents[1] / "stored/0.1.pickle").read_bytes())


@pytest.mark.parametrize("i", range(len(STORED["fits"])))
def test_an_old_fit(i):
    data, contents, predictions = STORED["fits"][i]
    fit = pickle.loads(data)
    assert type(fit) is ll.Fit and fields(fit) == contents
    assert fit.predict(pd.DataFrame(STORED["X"], columns=["a", "b"])).tolist() == predictions
    assert fit.units is None and fit.stop_reason in repr(fit)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
@pytest.mark.parametrize("i", range(len(STORED["models"])))
def test_an_old_estimator_predicts_and_fits_again(i):
    data, scores = STORED["models"][i]
    model, table = pickle.loads(data), pd.DataFrame(STORED["X"], columns=["a", "b"])
    assert model.decision_function(table) == pytest.approx(scores)
    X, y = ll.Problem(ll.marginals.Gaussian(2)).sample(300)
    assert model.fit(X, y).score(X, y) > 0.95
