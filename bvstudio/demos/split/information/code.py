"""The script of split.information."""

from bvstudio.demos.core.script import Script
from bvstudio.demos.split.information import InformationResult, InformationValues

_RESULT = """
counts = np.array($counts)
shares = counts / counts.sum()
p = shares[shares > 0]
result = {"shares": shares, "entropy": np.sum(p * np.log2(1 / p)), "gini": 1 - np.sum(p**2)}
"""
_PLOT = """
figure, (left, right) = plt.subplots(1, 2, figsize=(11, 4.5), layout="constrained")
left.bar([chr(ord("A") + k) for k in range(len(counts))], shares)
left.set(ylabel="p", title=f"H = {result['entropy']:.3f}")
q = np.linspace(0.001, 0.999, 400)
right.plot(q, -np.log2(q), label="−log₂ p")  #if surprise
right.plot(p, -np.log2(p), "o")  #if surprise
right.plot(q, -q * np.log2(q) - (1 - q) * np.log2(1 - q), label="H(p, 1 − p)")  #unless surprise
right.plot(q, 2 * q * (1 - q), label="Gini(p, 1 − p)")  #unless surprise
right.axvline(shares[0], color="grey", linestyle=":")  #unless surprise
right.set_xlabel("p")
right.legend()
"""


def write(script: Script, result: InformationResult, now: InformationValues) -> None:
    script.result(_RESULT, counts=list(now.counts))
    script.plot(_PLOT, surprise=now.page in ("surprise", "average"))
