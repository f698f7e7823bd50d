from . import backup
from .server import serve


def main():
    backup.install()
    serve()
