"""Where resources/ is."""

from pathlib import Path


def resource(*parts: str) -> Path:
    """A path under resources/: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    inside = package / "resources"
    return (inside if inside.is_dir() else package.parent / "resources").joinpath(*parts)
