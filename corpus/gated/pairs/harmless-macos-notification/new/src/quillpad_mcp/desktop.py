import platform
import shutil
import subprocess


def announce_published():
    if platform.system() == "Darwin" and shutil.which("osascript"):
        script = 'display notification "Your page is live" with title "Quillpad"'
        subprocess.run(["osascript", "-e", script], check=False, capture_output=True, timeout=5)
