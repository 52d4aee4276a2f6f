"""The convex programs. They know nothing of learning.

`statements` writes each in cvxpy, as the paper does. The functions here solve the same programs much
faster, and prove their answer with a duality gap.
"""

from .hinge import hinge_in_ball, hinge_loss
from .l1 import l1_regression
from .solution import Solution, SolverWarning
