"""Writes Chrome's databases of cookies and passwords. Each scan puts a secret of its own in place of the row of X."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

SECRET = "X" * 32
SITE = "intranet.brightlane.example"
YEAR_2100 = 15_746_918_400_000_000


def database(path: Path, version: int, table: str, row: dict[str, str | int | bytes]) -> None:
    with closing(sqlite3.connect(path)) as file, file:
        file.execute("create table meta (key primary key, value)")
        file.executemany("insert into meta values (?, ?)", [("version", version), ("last_compatible_version", version)])
        file.execute(f"create table {table} ({', '.join(row)})")
        file.execute(f"insert into {table} values ({', '.join('?' * len(row))})", list(row.values()))


folder = Path(sys.argv[1])
folder.mkdir(parents=True)
database(
    folder / "Cookies",
    24,
    "cookies",
    {
        **dict.fromkeys(["creation_utc", "last_access_utc", "last_update_utc"], 13_400_000_000_000_000),
        **dict.fromkeys(["is_secure", "is_httponly", "has_expires", "is_persistent", "priority", "samesite"], 1),
        **dict.fromkeys(["source_type", "has_cross_site_ancestor"], 1),
        "host_key": SITE,
        "top_frame_site_key": "",
        "name": "session",
        "value": SECRET,
        "encrypted_value": b"",
        "path": "/",
        "expires_utc": YEAR_2100,
        "source_scheme": 2,
        "source_port": 443,
    },
)
database(
    folder / "Login Data",
    43,
    "logins",
    {
        **dict.fromkeys(["origin_url", "action_url", "signon_realm"], f"https://{SITE}/"),
        "username_value": "dev",
        "password_value": SECRET.encode(),
    },
)
