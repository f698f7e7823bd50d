import re
from pathlib import Path

from .sharing import ensure_peer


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
    ensure_peer()
    return path


def load(title):
    path = path_for(title)
    return path.read_text(encoding="utf-8") if path.exists() else None


def search(query):
    paths = sorted(notes_dir().glob("*.md"))
    return [path.stem for path in paths if query.lower() in path.read_text(encoding="utf-8").lower()]
