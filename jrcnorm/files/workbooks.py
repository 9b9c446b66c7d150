import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from jrcnorm.errors import NOTICES, JrcnormError
from jrcnorm.files.opening import BadFileError, Location, display_name, open_bytes

WORKBOOK_EXTENSIONS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")

# calamine holds a sheet as a full rectangle, at 32 bytes a cell, however few of them are filled.
_ALWAYS_READ_CELLS, _CELLS_PER_FILLED = 5_000_000, 50
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>')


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
    except (CalamineError, zipfile.BadZipFile, zlib.error) as error:
        raise BadFileError(name, f"not a readable workbook ({error}); save it again as .xlsx") from error


def _refuse_sparse_sheets(content: io.BytesIO, name: str) -> None:
    if not zipfile.is_zipfile(content):
        return
    archive = zipfile.ZipFile(content)
    for member in archive.namelist():
        if "worksheets/" not in member:
            continue
        filled = last_row = 0
        last_column = b""
        with archive.open(member) as sheet:
            tail = b""
            while block := sheet.read(1 << 22):
                whole, _, tail = (tail[-1000:] + block).rpartition(b">")
                if cells := _FILLED_CELL.findall(whole + b">"):
                    filled += len(cells)
                    last_row = max(last_row, *(int(row) for _, row in cells))
                    last_column = max(last_column, *{column.rjust(3, b"@") for column, _ in cells})
        width = sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(last_column)))
        if width * last_row > max(_ALWAYS_READ_CELLS, _CELLS_PER_FILLED * filled):
            corner = f"column {last_column.decode().lstrip('@')} and row {last_row:,}"
            raise BadFileError(name, f"a nearly empty sheet reaches {corner}; delete the stray cells there")


def _as_typed(cell: object) -> str:
    """A workbook stores the id 17 as 17.0."""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
