import io
import subprocess
import sys
import zipfile
from contextlib import suppress
from datetime import date

import openpyxl
import pytest
import xlwt
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from odf import opendocument, table, text

from bvstudio.data.reader import read_table
from bvstudio.notices import UserError

ROWS = [
    ["A title"],
    [],
    ["day", "x", "price", "class"],
    [date(2024, 3, 4), 1.234, "1,5", "a"],
    [date(2024, 3, 5), 2.125, "2,5", "b"],
    [date(2024, 3, 6), 3.375, "oops", "a"],
]


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book)


def xls(data):
    book = xlwt.Workbook()
    sheet = book.add_sheet("data")
    for i, row in enumerate(data):
        for j, cell in enumerate(row):
            form = "YYYY-MM-DD" if isinstance(cell, date) else "General"
            sheet.write(i, j, cell, xlwt.easyxf(num_format_str=form))
    return saved(book)


def ods(data):
    book = opendocument.OpenDocumentSpreadsheet()
    sheet = table.Table(name="data")
    for row in data:
        line = table.TableRow()
        for value in row:
            if isinstance(value, date):
                cell = table.TableCell(valuetype="date", datevalue=value.isoformat())
            elif isinstance(value, float):
                cell = table.TableCell(valuetype="float", value=value)
            else:
                cell = table.TableCell(valuetype="string")
                cell.addElement(text.P(text=value))
            line.addElement(cell)
        if not row:
            line.addElement(table.TableCell())
        sheet.addElement(line)
    book.spreadsheet.addElement(sheet)
    return saved(book)


@pytest.mark.parametrize("make", [xlsx, xls, ods])
def test_each_format_whatever_the_file_is_called(read, make):
    reading = read(make(data=ROWS))
    assert reading.cells == {
        "day": ["2024-03-04", "2024-03-05", "2024-03-06"],
        "x": [1.234, 2.125, 3.375],
        "price": [1.5, 2.5, None],
        "class": ["a", "b", "a"],
    }
    assert reading.codes == ["title_skipped", "stray_text"]
    assert "row 6" in reading.said("stray_text")


def test_rows_are_numbered_as_on_the_sheet(read):
    data = xlsx(data=[[], [], [None, "x", "y"], [None, 1, 2], [None, 3, "a"], [None, 5, 6]])
    reading = read(data, header_row=3)
    assert reading.cells == {"x": [1, 3, 5], "y": [2, None, 6]}
    assert "row 5" in reading.said("stray_text")


def test_stored_numbers_ignore_the_decimal_mark(read):
    reading = read(xlsx(data=[["x", 0.125], [1.234, 1e-7], [5.678, 1e22]]), decimal=",")
    assert reading.cells == {"x": [1.234, 5.678], "0.125": [1e-7, 1e22]}
    assert "mixed_decimals" not in reading.codes


def test_sheets(read):
    data = xlsx(notes=[["Read me"], ["by", "us"]], data=[["x"], [1], [2]], more=[["y"], [3]])
    reading = read(data)
    assert reading.cells == {"x": [1, 2]}
    assert "notes, more" in reading.said("sheet_chosen")
    for sheet in ("more", "More", 3, "3"):
        assert read(data, sheet=sheet).cells == {"y": [3]}
    with pytest.raises(UserError, match="notes, data, more"):
        read(data, sheet="4")


def test_empty_sheets_are_not_worth_a_notice(read):
    assert read(xlsx(first=[], data=[["x", "y"], [1, 2]], last=[])).codes == []
    with pytest.raises(UserError, match="no rows"):
        read(xlsx(first=[]))


@pytest.mark.parametrize("make", [xlsx, xls, ods])
def test_a_cut_off_file_is_refused(read, make):
    with pytest.raises(UserError, match="damaged"):
        read(make(data=ROWS)[:1500])


@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from([xlsx, xls, ods]), st.integers(8, 1_900), st.binary(min_size=1, max_size=8))
def test_any_damage_gives_a_table_or_a_refusal(read, make, at, noise):
    data = bytearray(make(data=ROWS))
    at %= len(data)
    data[at : at + len(noise)] = noise
    with suppress(UserError):
        assert read(bytes(data)).table.rows > 0


def test_a_far_off_cell_is_refused_and_does_not_end_the_program(read):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    with pytest.raises(UserError, match="limit"):
        read(saved(book))


def test_the_unpacked_size_is_limited(read):
    file = io.BytesIO(xlsx(data=ROWS))
    with (
        zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("padding", "w") as part,
    ):
        for _ in range(201):
            part.write(bytes(2**20))
    with pytest.raises(UserError, match="200 MB"):
        read(file.getvalue())


def test_reading_can_be_cancelled(tmp_path):
    def cancel(share):
        raise InterruptedError

    path = tmp_path / "a.xlsx"
    path.write_bytes(xlsx(data=ROWS))
    with pytest.raises(InterruptedError):
        read_table(path, tick=cancel)


def test_text_that_was_never_split_into_columns(read):
    reading = read(xlsx(data=[["x;y"], ["1,5;2"], [], ["2,5;oops"], ["3;6"]]))
    assert reading.cells == {"x": [1.5, 2.5, 3], "y": [2, None, 6]}
    assert "line 4" in reading.said("stray_text")


def test_a_cell_merged_over_rows_counts_for_each(read):
    book = openpyxl.Workbook()
    rows = [], ["class", "score", ""], ["", "mid", "final"], ["a", 1, 2], ["", 3, 4], ["b", 5, 6]
    for row in rows:
        book.active.append([None, *(cell or None for cell in row)])
    for cells in ("B2:B3", "C2:D2", "B4:B5"):
        book.active.merge_cells(cells)
    reading = read(saved(book))
    assert reading.cells == {"class": ["a", "a", "b"], "mid": [1, 3, 5], "final": [2, 4, 6]}
    assert "rows 3, 5" in reading.said("merged_cells")


def test_an_error_cell_of_a_new_excel_is_missing(read):
    book = openpyxl.Workbook()
    for row in (["x", "y"], [1, 2], [2, "#SPILL!"], [3, 4]):
        book.active.append(row)
    book.active["B3"].data_type = "e"
    assert read(saved(book)).cells["y"] == [2, None, 4]


def test_a_process_that_cannot_start_is_not_blamed_on_the_file(read, monkeypatch, tmp_path):
    (tmp_path / "python_calamine.py").write_text("raise ImportError('no library')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(UserError, match=r"did not start .*no library"):
        read(xlsx(data=ROWS))
    monkeypatch.setattr(sys, "executable", str(tmp_path / "gone"))
    with pytest.raises(UserError, match="did not start"):
        read(xlsx(data=ROWS))


def test_a_frozen_app_starts_itself(read, monkeypatch):
    start, app = subprocess.Popen, "from bvstudio.cli import main; main()"

    def start_app(command, **pipes):
        return start([command[0], "-c", app, *command[1:]], **pipes)

    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(subprocess, "Popen", start_app)
    assert read(xlsx(data=[["x"], [1], [2]])).cells == {"x": [1, 2]}
