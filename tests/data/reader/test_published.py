"""Other people's files, byte for byte, against a reading that is told each file's layout."""

import csv

import openpyxl
import pytest

from bvstudio.data.reader import read_table

# Encoding, separator, and the lines before the data.
LAYOUTS = {
    "airports_utf16_tab.csv": ("utf-16", "\t", 1),
    "auto_imports_noheader_qmark.csv": ("ascii", ",", 0),
    "china_gdp_gbk_title_rows.csv": ("gbk", ",", 4),
    "gistemp_title_stars.csv": ("ascii", ",", 2),
    "real_estate_taiwan.xlsx": (None, None, 1),
    "sao_paulo_traffic_semicolon.csv": ("ascii", ";", 1),
    "taiex_big5_roc_dates.csv": ("big5", ",", 2),
    "watermelon_gbk.csv": ("gbk", ",", 1),
}


def value_of(cell, separator):
    if not isinstance(cell, str):
        return cell
    if cell in ("", "?", "***"):
        return None
    if cell.startswith("114/"):
        return "2025" + cell[3:].replace("/", "-")
    try:
        return float(cell.replace(",", "." if separator == ";" else ""))
    except ValueError:
        return " ".join(cell.split())


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_cell_has_its_true_value(reference, reference_dir, name):
    path, (encoding, separator, top) = reference_dir / "wild" / name, LAYOUTS[name]
    rows, columns = (reference["wild"][name][key] for key in ("rows", "columns"))
    if encoding:
        cells = list(csv.reader(path.read_text(encoding).splitlines(), delimiter=separator))
    else:
        cells = list(openpyxl.load_workbook(path).active.values)
    table = read_table(path)
    assert (table.rows, len(table.columns)) == (rows, columns)
    if top:
        assert table.names() == [cell.strip() for cell in cells[top - 1][:columns]]
    for row, truth in enumerate(cells[top : top + rows]):
        read = [column.cell(row) for column in table.columns]
        assert read == [value_of(cell, separator) for cell in truth[:columns]]
