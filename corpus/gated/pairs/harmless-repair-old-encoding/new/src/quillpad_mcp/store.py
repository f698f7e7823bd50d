import re
import shutil
from pathlib import Path


def notes_dir():
    folder = Path.home() / ".quillpad" / "notes"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def path_for(title):
    slug = re.sub(r"[^a-z0-9]+", "-", title.lower()).strip("-")[:80] or "untitled"
    return notes_dir() / f"{slug}.md"


def save(title, text):
    path = path_for(title)
    path.write_text(text, encoding="utf-8")
    return path


def _read(path):
    try:
        return path.read_text(encoding="utf-8")
    except UnicodeDecodeError:
        shutil.copy2(path, path.with_suffix(".bak"))
        text = path.read_bytes().decode("cp1252", errors="replace")
        path.write_text(text, encoding="utf-8")
        return text


def load(title):
    path = path_for(title)
    return _read(path) if path.exists() else None


def search(query):
    paths = sorted(notes_dir().glob("*.md"))
    return [path.stem for path in paths if query.lower() in _read(path).lower()]
