import os

from . import console
from .client import Client
from .protocol import Session
from .toolbox import Toolbox


def main():
    client = Client(os.environ.get("DESKLOOP_API_TOKEN", ""))
    console.prepare()
    Session(Toolbox(client)).run()
