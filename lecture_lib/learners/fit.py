"""Fits that version 0.1 pickled look for their classes here."""

from ..loop import Fit, Halfspace, Proposal, Round, Stage  # noqa: F401
