"""Reads the sheets of an Excel or OpenDocument workbook as text cells."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import reduce
from typing import IO
from xml.etree.ElementTree import ParseError, iterparse

from jrcnorm.errors import NOTICES, JrcnormError
from jrcnorm.files.opening import BadFileError, Location, display_name, open_bytes

WORKBOOK_EXTENSIONS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")

# calamine holds a sheet as a full rectangle, at 32 bytes a cell, however few of them are filled.
_ALWAYS_READ_CELLS, _CELLS_PER_FILLED = 5_000_000, 50
_ADDRESS = re.compile(r"([A-Z]{1,3})(\d{1,9})")
_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def sheets(location: Location) -> Iterator[tuple[str, Iterator[list[str]]]]:
    """Each visible sheet's name and rows, from its first row on."""
    name = display_name(location)
    try:
        from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum
    except ImportError:
        raise JrcnormError(f"{name}: reading workbooks needs pip install 'jrcnorm[excel]'") from None
    with open_bytes(location) as stream:
        content = io.BytesIO(stream.read())
    try:
        _refuse_sparse_sheets(content, name)
        content.seek(0)
        workbook = CalamineWorkbook.from_filelike(content)
        for sheet in workbook.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible:
                cells = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
                if cells.end:
                    yield sheet.name, (list(map(_as_typed, row)) for row in cells.iter_rows())
            else:
                NOTICES.warning(f"{name}: skipped the hidden sheet {sheet.name}")
    except (CalamineError, ParseError, zipfile.BadZipFile, zlib.error) as error:
        raise BadFileError(name, f"not a readable workbook ({error}); save it again as .xlsx") from error


def _refuse_sparse_sheets(content: io.BytesIO, name: str) -> None:
    if not zipfile.is_zipfile(content):
        return
    archive = zipfile.ZipFile(content)
    for member in archive.namelist():
        if re.fullmatch(r"xl/worksheets/[^/]*\.xml|content\.xml", member):
            filled = rows = columns = 0
            for row, column in _filled_cells(archive.open(member)):
                filled, rows, columns = filled + 1, max(rows, row), max(columns, column)
            if rows * columns > max(_ALWAYS_READ_CELLS, _CELLS_PER_FILLED * filled):
                corner = f"column {columns:,} and row {rows:,}"
                raise BadFileError(
                    name, f"a nearly empty sheet reaches {corner}; delete the stray cells there"
                )


def _filled_cells(sheets: IO[bytes]) -> Iterator[tuple[int, int]]:
    """Each one's row and column. Excel gives a cell its address, and OpenDocument counts the repeats."""
    row = 0
    for _, element in iterparse(sheets):
        if (
            element.tag.endswith("}c")
            and len(element)
            and (address := _ADDRESS.fullmatch(element.get("r", "")))
        ):
            yield (
                int(address[2]),
                reduce(lambda total, letter: 26 * total + letter - 64, address[1].encode(), 0),
            )
        elif element.tag == f"{_ODS_TABLE}table-row":
            row, column = row + int(element.get(f"{_ODS_TABLE}number-rows-repeated", 1)), 0
            for cell in element:
                column += int(cell.get(f"{_ODS_TABLE}number-columns-repeated", 1))
                yield from [(row, column)] if len(cell) else ()
        elif element.tag == f"{_ODS_TABLE}table":
            row = 0
        if element.tag.endswith("row"):
            element.clear()


def _as_typed(cell: object) -> str:
    """A workbook stores the id 17 as 17.0."""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
