"""Update rules for one weight θ, or for an array of them, and schedules for the rate.

A rule takes the derivative g = ∂L/∂θ at step t (from 1) and its memory: m of past derivatives and s
of their squares, both 0 at first. It gives the amount to subtract from θ, and the new m and s.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt
from typing import Any, Literal

import numpy as np

Schedule = Literal["constant", "inverse_root", "step"]
# A float or an array.
Value = Any


@dataclass(frozen=True, slots=True)
class Constants:
    rate: float
    momentum: float = 0.9
    decay: float = 0.9
    beta1: float = 0.9
    beta2: float = 0.999
    epsilon: float = 1e-8
    schedule: Schedule = "constant"
    halve_every: int = 10

    def rate_at(self, t: int) -> float:
        """The rate of step t (from 1): η, η/√t, or η halved after every so many steps."""
        if self.schedule == "constant":
            return self.rate
        if self.schedule == "inverse_root":
            return self.rate / sqrt(t)
        return self.rate * 0.5 ** ((t - 1) // self.halve_every)


Update = tuple[Value, Value, Value]
Rule = Callable[[Value, Value, Value, int, Constants], Update]


def _root(s: Value) -> Value:
    return sqrt(s) if type(s) is float else np.sqrt(s)


def plain(g: Value, m: Value, s: Value, t: int, c: Constants) -> Update:
    """θ ← θ − ηg."""
    return c.rate_at(t) * g, m, s


def momentum(g: Value, m: Value, s: Value, t: int, c: Constants) -> Update:
    """m ← βm + g;  θ ← θ − ηm.  (Polyak, 1964)"""
    m = c.momentum * m + g
    return c.rate_at(t) * m, m, s


def adagrad(g: Value, m: Value, s: Value, t: int, c: Constants) -> Update:
    """s ← s + g²;  θ ← θ − ηg / (√s + ε).  (Duchi, Hazan and Singer, 2011)"""
    s = s + g * g
    return c.rate_at(t) * g / (_root(s) + c.epsilon), m, s


def rmsprop(g: Value, m: Value, s: Value, t: int, c: Constants) -> Update:
    """s ← ρs + (1 − ρ)g²;  θ ← θ − ηg / (√s + ε).  (Tieleman and Hinton, 2012)"""
    s = c.decay * s + (1 - c.decay) * g * g
    return c.rate_at(t) * g / (_root(s) + c.epsilon), m, s


def adam(g: Value, m: Value, s: Value, t: int, c: Constants) -> Update:
    """m ← β₁m + (1 − β₁)g;  s ← β₂s + (1 − β₂)g²;  θ ← θ − ηm̂ / (√ŝ + ε).  (Kingma and Ba, 2015)"""
    m = c.beta1 * m + (1 - c.beta1) * g
    s = c.beta2 * s + (1 - c.beta2) * g * g
    m_hat, s_hat = unbiased(m, s, t, c)
    return c.rate_at(t) * m_hat / (_root(s_hat) + c.epsilon), m, s


def unbiased(m: Value, s: Value, t: int, c: Constants) -> tuple[Value, Value]:
    """m̂ = m / (1 − β₁ᵗ) and ŝ = s / (1 − β₂ᵗ), which make up for having started at 0."""
    return m / (1 - c.beta1**t), s / (1 - c.beta2**t)


RULES: dict[str, Rule] = {rule.__name__: rule for rule in (plain, momentum, adagrad, rmsprop, adam)}
