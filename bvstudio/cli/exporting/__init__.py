"""The commands that write files."""

from bvstudio.cli.exporting.files import export
from bvstudio.cli.exporting.worksheets import worksheet

__all__ = ["export", "worksheet"]
