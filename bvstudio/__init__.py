"""bvstudio: live figures for the first ideas of machine learning.

`compute` is the only public name. Every submodule is private and may change.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bvstudio.api import compute

__all__ = ["compute"]


def __getattr__(name: str) -> object:
    # Imported late, so that the command line can limit BLAS threads before NumPy loads.
    if name == "compute":
        from bvstudio.api import compute

        return compute
    raise AttributeError(f"module 'bvstudio' has no attribute {name!r}")
