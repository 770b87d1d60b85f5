"""From a workbook to cells."""
