"""Formats that Tallyhill does not read, known by their first bytes, and how to get a CSV from each."""

import re

from tallyhill.notes import InputError

_EXPORTS = {
    "Stata": (rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01", "export delimited"),
    "SPSS": (rb"\$FL[23]@", "SAVE TRANSLATE /TYPE=CSV"),
    "SAS": (rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}", "PROC EXPORT"),
    "R": (rb"RD[AX][23]\n|X\n\0\0\0", "write.csv()"),
    "Parquet": (rb"PAR1\x15", "DataFrame.to_csv() (pandas)"),
    "pickle": (rb"\x80[\x02-\x05][\x95c}\]]", "DataFrame.to_csv() (pandas)"),
    "SQLite": (rb"SQLite format 3\0", "sqlite3 -csv -header"),
    "Arrow": (rb"ARROW1\0", "DataFrame.to_csv() (pandas)"),
}
_ARCHIVES = {"bzip2": rb"BZh\d1AY", "xz": rb"\xfd7zXZ", "7z": rb"7z\xbc\xaf", "RAR": rb"Rar!\x1a"}
_MARKUP = rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|head|meta|table|\?xml)[\s>]"
"""Many sites send a web page's table as an xls file."""


def refuse_other_formats(content: bytes) -> None:
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("data.old_workbook")
    if re.match(_MARKUP, content):
        raise InputError("data.other_workbook", format="HTML/XML")
    for name, (signature, command) in _EXPORTS.items():
        if re.match(signature, content):
            raise InputError("data.other_format", format=name, command=command)
    for name, signature in _ARCHIVES.items():
        if re.match(signature, content):
            raise InputError("data.archive", format=name)
