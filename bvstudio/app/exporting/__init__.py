"""Exporting from the window: the dialogs, and the clipboard."""

from bvstudio.app.exporting.clipboard import copy_figure
from bvstudio.app.exporting.code import CodeDialog
from bvstudio.app.exporting.dialog import ExportDialog
from bvstudio.app.exporting.worksheets import WorksheetDialog

__all__ = ["CodeDialog", "ExportDialog", "WorksheetDialog", "copy_figure"]
