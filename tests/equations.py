"""Work out a printed equation as a reader would."""

import re

import numpy as np

PLAIN = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−·×", "0123456789--**")


def worked_out(equation, group="", **columns):
    """The right side of `ŷ = …` at these values of its columns, for a row of this group."""
    text = re.sub(r"δ\((.*?)\)", lambda m: str(int(m[1] == group)), equation.split("=", 1)[-1])
    text = re.sub("[⁰¹²³⁴-⁹⁻]+", lambda m: f"^({m[0]})", text).translate(PLAIN)
    text = " ".join(text.replace(",", "").replace("^", "**").split())
    values = {name: np.asarray(column, dtype=float) for name, column in columns.items()}
    return eval(text, {"__builtins__": {}}, values) + 0 * values["x"]
