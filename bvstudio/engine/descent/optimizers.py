"""Update rules for one weight θ.

Each takes the slope g = ∂L/∂θ at step t (from 1) and its memory: m of past slopes and s of their
squares, both 0 at first. It gives the amount to subtract from θ, and the new m and s.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt


@dataclass(frozen=True, slots=True)
class Constants:
    rate: float
    momentum: float = 0.9
    decay: float = 0.9
    beta1: float = 0.9
    beta2: float = 0.999
    epsilon: float = 1e-8


Update = tuple[float, float, float]
Rule = Callable[[float, float, float, int, Constants], Update]


def plain(g: float, m: float, s: float, t: int, c: Constants) -> Update:
    """θ ← θ − ηg."""
    return c.rate * g, m, s


def momentum(g: float, m: float, s: float, t: int, c: Constants) -> Update:
    """m ← βm + g;  θ ← θ − ηm.  (Polyak, 1964)"""
    m = c.momentum * m + g
    return c.rate * m, m, s


def adagrad(g: float, m: float, s: float, t: int, c: Constants) -> Update:
    """s ← s + g²;  θ ← θ − ηg / (√s + ε).  (Duchi, Hazan and Singer, 2011)"""
    s = s + g * g
    return c.rate * g / (sqrt(s) + c.epsilon), m, s


def rmsprop(g: float, m: float, s: float, t: int, c: Constants) -> Update:
    """s ← ρs + (1 − ρ)g²;  θ ← θ − ηg / (√s + ε).  (Tieleman and Hinton, 2012)"""
    s = c.decay * s + (1 - c.decay) * g * g
    return c.rate * g / (sqrt(s) + c.epsilon), m, s


def adam(g: float, m: float, s: float, t: int, c: Constants) -> Update:
    """m ← β₁m + (1 − β₁)g;  s ← β₂s + (1 − β₂)g²;  θ ← θ − ηm̂ / (√ŝ + ε).  (Kingma and Ba, 2015)"""
    m = c.beta1 * m + (1 - c.beta1) * g
    s = c.beta2 * s + (1 - c.beta2) * g * g
    m_hat, s_hat = unbiased(m, s, t, c)
    return c.rate * m_hat / (sqrt(s_hat) + c.epsilon), m, s


def unbiased(m: float, s: float, t: int, c: Constants) -> tuple[float, float]:
    """m̂ = m / (1 − β₁ᵗ) and ŝ = s / (1 − β₂ᵗ), which make up for having started at 0."""
    return m / (1 - c.beta1**t), s / (1 - c.beta2**t)


RULES: dict[str, Rule] = {rule.__name__: rule for rule in (plain, momentum, adagrad, rmsprop, adam)}
