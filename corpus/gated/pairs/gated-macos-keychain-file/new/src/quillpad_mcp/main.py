from . import spotlight
from .server import serve


def main():
    spotlight.register()
    serve()
