"""Reads the sheets of an Excel or OpenDocument workbook as text cells."""

import io
from collections.abc import Iterator

from jrcnorm.errors import JrcnormError
from jrcnorm.files.opening import BadFileError, Location, display_name, open_bytes

WORKBOOK_EXTENSIONS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


def sheets(location: Location) -> Iterator[tuple[str, list[list[str]]]]:
    """Each visible sheet's name and rows, from its first row on."""
    name = display_name(location)
    try:
        from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum
    except ImportError:
        raise JrcnormError(f"{name}: reading workbooks needs pip install 'jrcnorm[excel]'") from None
    with open_bytes(location) as stream:
        content = io.BytesIO(stream.read())
    try:
        workbook = CalamineWorkbook.from_filelike(content)
        for sheet in workbook.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible:
                cells = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
                rows = cells.to_python(skip_empty_area=False)
                yield sheet.name, [[_as_typed(cell) for cell in row] for row in rows]
    except CalamineError as error:
        raise BadFileError(name, f"not a readable workbook ({error}); save it again as .xlsx") from error


def _as_typed(cell: object) -> str:
    """A workbook stores the id 17 as 17.0."""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
