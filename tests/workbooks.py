"""Write xlsx workbooks for tests."""

from openpyxl import Workbook


def write_workbook(path, **sheets):
    """Each keyword argument is a sheet's name and its rows."""
    workbook = Workbook()
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save(path)
    return path
