import importlib
import sys


def current():
    try:
        return importlib.import_module(f"{__name__}._{sys.platform}")
    except ImportError:
        return importlib.import_module(f"{__name__}._linux")
