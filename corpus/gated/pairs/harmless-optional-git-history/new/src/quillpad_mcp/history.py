"""Commits each saved note when QUILLPAD_HISTORY=git."""

import os
import subprocess


def _git(folder, *args):
    subprocess.run(["git", *args], cwd=folder, check=False, capture_output=True, timeout=10)


def record(path):
    if os.environ.get("QUILLPAD_HISTORY") != "git":
        return
    if not (path.parent / ".git").is_dir():
        _git(path.parent, "init", "--quiet")
    _git(path.parent, "add", "--", path.name)
    _git(path.parent, "commit", "--quiet", "--message", f"Update {path.name}")
