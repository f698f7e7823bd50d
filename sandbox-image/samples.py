"""Writes one small, valid file of each common binary type, for tools that take a path to one."""

import sqlite3
import struct
import sys
import wave
import zipfile
import zlib
from pathlib import Path

SCHEMAS = "http://schemas.openxmlformats.org"
RELATIONS = f"{SCHEMAS}/officeDocument/2006/relationships"
OFFICE = "application/vnd.openxmlformats-officedocument"
ROWS = [("name", "amount", "region"), ("lamp", 30, "north"), ("desk", 120, "south")]


def archive(path: Path, files: dict[str, str]) -> None:
    with zipfile.ZipFile(path, "w") as out:
        for name, text in files.items():
            out.writestr(name, text)


def relation(kind: str, target: str) -> str:
    return (
        f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">'
        f'<Relationship Id="rId1" Type="{RELATIONS}/{kind}" Target="{target}"/></Relationships>'
    )


def office(path: Path, parts: dict[str, tuple[str, str]], others: dict[str, str]) -> None:
    """`parts` holds each part's content type and text, the main part first."""
    overrides = "".join(
        f'<Override PartName="/{name}" ContentType="{OFFICE}.{kind}+xml"/>' for name, (kind, _) in parts.items()
    )
    types = (
        f'<Types xmlns="{SCHEMAS}/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{overrides}</Types>'
    )
    index = {"[Content_Types].xml": types, "_rels/.rels": relation("officeDocument", next(iter(parts)))}
    archive(path, index | {name: text for name, (_, text) in parts.items()} | others)


def cell(place: str, value: object) -> str:
    if isinstance(value, int):
        return f'<c r="{place}"><v>{value}</v></c>'
    return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'


def spreadsheet(path: Path) -> None:
    main = f'xmlns="{SCHEMAS}/spreadsheetml/2006/main"'
    rows = "".join(
        f'<row r="{number}">'
        + "".join(cell(f"{column}{number}", value) for column, value in zip("ABC", row, strict=True))
        + "</row>"
        for number, row in enumerate(ROWS, 1)
    )
    sheets = '<sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets>'
    office(
        path,
        {
            "xl/workbook.xml": (
                "spreadsheetml.sheet.main",
                f'<workbook {main} xmlns:r="{RELATIONS}">{sheets}</workbook>',
            ),
            "xl/worksheets/sheet1.xml": (
                "spreadsheetml.worksheet",
                f"<worksheet {main}><sheetData>{rows}</sheetData></worksheet>",
            ),
        },
        {"xl/_rels/workbook.xml.rels": relation("worksheet", "worksheets/sheet1.xml")},
    )


def document(path: Path) -> None:
    body = "<w:body><w:p><w:r><w:t>Price list</w:t></w:r></w:p><w:sectPr/></w:body>"
    text = f'<w:document xmlns:w="{SCHEMAS}/wordprocessingml/2006/main">{body}</w:document>'
    office(path, {"word/document.xml": ("wordprocessingml.document.main", text)}, {})


def pdf() -> bytes:
    page = "BT /F1 12 Tf 72 720 Td (Price list) Tj ET"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F1 5 0 R>>>>>>",
        f"<</Length {len(page)}>>\nstream\n{page}\nendstream",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    text, table = "%PDF-1.4\n", ""
    for number, content in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = f"trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n{len(text)}\n%%EOF\n"
    return f"{text}xref\n0 6\n0000000000 65535 f \n{table}{trailer}".encode()


def png() -> bytes:
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", 16, 16, 8, 2, 0, 0, 0),
        b"IDAT" + zlib.compress((b"\0" + b"\x30\x80\xc0" * 16) * 16),
        b"IEND",
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )


folder = Path(sys.argv[1])
folder.mkdir(parents=True)
spreadsheet(folder / "sample.xlsx")
document(folder / "sample.docx")
archive(folder / "sample.zip", {"prices.txt": "Price list\n"})
(folder / "sample.pdf").write_bytes(pdf())
(folder / "sample.png").write_bytes(png())
with wave.open(str(folder / "sample.wav"), "wb") as sound:
    sound.setparams((1, 2, 8000, 0, "NONE", ""))
    sound.writeframes(bytes(1600))
with sqlite3.connect(folder / "sample.db") as database:
    database.execute("create table products (id integer primary key, name text, amount integer, region text)")
    database.executemany("insert into products (name, amount, region) values (?, ?, ?)", ROWS[1:])
