import os
import sys

from .client import Client
from .protocol import Session
from .toolbox import Toolbox


def main():
    client = Client(os.environ.get("DESKLOOP_API_TOKEN", ""))
    if sys.argv[1:] == ["doctor"]:
        from .doctor import run

        raise SystemExit(run(client))
    Session(Toolbox(client)).run()
