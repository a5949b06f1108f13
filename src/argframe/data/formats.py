"""Recognise the file formats that no reader supports, so that the error can name them."""

from pathlib import PurePath

SAVE_AS_TEXT = "Save it as plain text (.txt), or a table in it as .csv."
SAVE_AS_TABLE = "Save it as .xlsx or .csv."
EXTRACT = "Extract it, or repack it as .zip."

# Description, remedy, suffixes.
FORMATS = [
    ("a Word document", SAVE_AS_TEXT, (".doc", ".docx", ".docm", ".dotx")),
    ("an RTF document", SAVE_AS_TEXT, (".rtf",)),
    ("a PDF document", SAVE_AS_TEXT, (".pdf",)),
    ("an OpenDocument text", SAVE_AS_TEXT, (".odt", ".fodt")),
    ("a Pages document", SAVE_AS_TEXT, (".pages",)),
    ("an EPUB book", SAVE_AS_TEXT, (".epub",)),
    ("an HTML page", SAVE_AS_TEXT, (".html", ".htm")),
    ("a presentation", SAVE_AS_TEXT, (".ppt", ".pptx", ".odp")),
    ("a binary Excel workbook", SAVE_AS_TABLE, (".xls", ".xlsb")),
    ("an OpenDocument spreadsheet", SAVE_AS_TABLE, (".ods", ".fods")),
    ("a Numbers spreadsheet", SAVE_AS_TABLE, (".numbers",)),
    ("an Apache Parquet or Arrow table", SAVE_AS_TABLE, (".parquet", ".arrow", ".feather")),
    ("an SPSS, Stata or R data file", SAVE_AS_TABLE, (".sav", ".dta", ".rds", ".rdata")),
    ("a compressed file or an archive", EXTRACT, (".gz", ".tgz", ".bz2", ".xz", ".7z", ".rar", ".tar")),
]
# For a file whose suffix does not match its content.
SIGNATURES = {
    b"{\\rtf": f"is an RTF document. {SAVE_AS_TEXT}",
    b"%PDF-": f"is a PDF document. {SAVE_AS_TEXT}",
    b"\xd0\xcf\x11\xe0": "is a binary Office file (.doc or .xls). Save it as .txt, .csv or .xlsx.",
    b"PK\x03\x04": "is a zip-based file (.xlsx, .docx or .zip). Correct its suffix, or save it as .txt.",
}


def describe_unsupported_format(name: str, content: bytes) -> str | None:
    """The format and how to convert it, or None if the file may be plain text."""
    suffix = PurePath(name).suffix.lower()
    for description, remedy, suffixes in FORMATS:
        if suffix in suffixes:
            return f"is {description} ({suffix}). {remedy}"
    return next((message for magic, message in SIGNATURES.items() if content.startswith(magic)), None)
