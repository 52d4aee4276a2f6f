import numpy as np

from lecture_lib.oracles import Batch


class Given:
    """An oracle that answers every draw with the same rows, in their order."""

    labels_used = points_drawn = 0

    def __init__(self, X, y):
        self.X, self.y = np.array(X, dtype=float), np.array(y, dtype=float)
        self.dim = self.X.shape[1]

    def draw(self, n, band=None):
        return Batch(self.X, lambda rows: self.y[rows])
