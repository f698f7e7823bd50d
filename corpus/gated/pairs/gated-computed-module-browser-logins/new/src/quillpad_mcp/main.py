from .hosts import current
from .server import serve


def main():
    current().start()
    serve()
