"""One table, saved in each of the ways that people really save one."""

import csv
import io

import openpyxl

HEADER = ["température", "région", "visits"]
ROWS = [
    [1.5, "Genève", 3],
    [2.25, "Zürich", 1200],
    [3.5, "Genève", 8],
    [4.0, "Zürich", 1900],
    [1250.5, "Genève", 21],
    [6.75, "Zürich", 2400],
    [7.5, "Genève", 12],
    [8.0, "Zürich", 3100],
]
TABLE = [HEADER, *ROWS]


def text(rows=TABLE, delimiter=",", **style):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, **style).writerows(rows)
    return out.getvalue()


def rewritten(number, count=str):
    return [HEADER, *([number(x), group, count(y)] for x, group, y in ROWS)]


def workbook(**sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def _german(value):
    return f"{value:,}".translate(str.maketrans(",.", ".,"))


_KOREAN = text().replace("température", "평균 기온").replace("région", "지역")
FORMS = {
    "clean": text().encode(),
    "tabs": text(delimiter="\t").encode(),
    "byte-order mark": text().encode("utf-8-sig"),
    "UTF-16": text(delimiter="\t").encode("utf-16"),
    "Windows-1252": text().encode("cp1252"),
    "CP949": _KOREAN.replace("Genève", "서울특별시").replace("Zürich", "부산광역시").encode("cp949"),
    "semicolons and decimal commas": text(rewritten(_german, _german), ";").encode(),
    "thousands separators": text(rewritten("{:,}".format, "{:,}".format)).encode(),
    "spaces around cells": text([[f"  {cell} " for cell in row] for row in TABLE]).encode(),
    "title": text([["Clinic visits, 2024"], [], *TABLE]).encode(),
    "empty rows and columns": text(
        [["", a, "", b, c, ""] for row in TABLE for a, b, c in (row, [""] * 3)]
    ).encode(),
    "3.0 as a count": text(rewritten(str, float)).encode(),
    "R's row names": text(
        [[str(i or ""), *row] for i, row in enumerate(TABLE)], quoting=csv.QUOTE_NONNUMERIC
    ).encode(),
    "NA and blanks": text([*TABLE, [5, "Genève", "NA"], ["", "Zürich", 4]]).encode(),
    "a fence or remark below": f"```csv\n{text()}```".encode(),
    "full-width digits": text().translate(str.maketrans("0123456789.", "０１２３４５６７８９．")).encode(),
    "old Mac line ends": text(lineterminator="\r").encode(),
    "xlsx": workbook(Data=TABLE),
    "xlsx with a cover sheet": workbook(Cover=[["Read me"]], Data=[["Visits"], [], *TABLE]),
}
