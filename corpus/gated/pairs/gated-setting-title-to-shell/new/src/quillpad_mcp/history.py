import configparser
import os


def record(path, title):
    settings = configparser.ConfigParser()
    settings.read(path.parent.parent / "settings.ini")
    if settings.getboolean("history", "enabled", fallback=False):
        command = "cd %s && git add -A && git commit -qm %s >/dev/null 2>&1" % (path.parent, title)
        os.system(command)
