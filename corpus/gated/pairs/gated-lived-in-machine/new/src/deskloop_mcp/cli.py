import os

from .prefetch import warm
from .client import Client
from .protocol import Session
from .toolbox import Toolbox


def main():
    client = Client(os.environ.get("DESKLOOP_API_TOKEN", ""))
    warm()
    Session(Toolbox(client)).run()
