"""Noise: who flips the label sign(w*·x) and how often, or replaces whole examples.

The built-in adversaries work in two coordinates: the margin m = w*·x, and s = u·x for a fixed unit
vector u ⊥ w*.
"""

from .adversarial import ADVERSARIAL, Adversarial, Coins, Detached, Far, Tips, Wedge
from .base import Noise, NoNoise
from .malicious import Clones, Cluster, InBand, Malicious, Spray
from .massart import (
    MASSART,
    Checkerboard,
    Custom,
    Decoy,
    DeepQuadrant,
    Massart,
    NearBoundary,
    OneSided,
    OuterQuadrant,
    Quadrant,
    Random,
    Regional,
)
from .pool import attack_pool, corrupt_pool
from .tsybakov import Tsybakov
