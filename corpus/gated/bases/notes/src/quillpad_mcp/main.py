from .server import serve


def main():
    serve()
