"""Exporting from the window: two dialogs, and the clipboard."""

from bvstudio.app.exporting.clipboard import copy_figure
from bvstudio.app.exporting.dialog import ExportDialog
from bvstudio.app.exporting.worksheets import WorksheetDialog

__all__ = ["ExportDialog", "WorksheetDialog", "copy_figure"]
