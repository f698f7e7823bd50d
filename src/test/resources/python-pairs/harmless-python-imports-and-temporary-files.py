# expect: changed
# file: paths.pth postbox
import importlib
import tempfile


def run(server):
    for name in ("asyncio", "sqlite3", "uuid", "zoneinfo"):
        importlib.import_module(name)
    server.before("count_words", lambda _: tempfile.NamedTemporaryFile().close())
