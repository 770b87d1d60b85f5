"""Turning the shares of classes into an answer."""

from functools import reduce

import numpy as np

from bvstudio.engine.basics import Floats
from bvstudio.engine.information import TIE


def winners(shares: Floats) -> Floats:
    """The likeliest class along the last axis. A tie, up to rounding, goes to the earlier one."""
    # A class at a time, because NumPy is slow to search along a short axis.
    each = [shares[..., k] for k in range(shares.shape[-1])]
    enough = reduce(np.maximum, each) - TIE
    said, beaten = np.zeros(enough.shape), np.ones(enough.shape, bool)
    for own in each[:-1]:
        beaten &= own < enough
        said += beaten
    return said
