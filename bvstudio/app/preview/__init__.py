"""The preview of a table that is being opened."""

from bvstudio.app.preview.dialog import TablePreview

__all__ = ["TablePreview"]
