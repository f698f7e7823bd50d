"""As much of PostgreSQL's protocol as simple queries need."""

import base64
import hashlib
import hmac
import os
import socket
import struct
from urllib.parse import unquote, urlsplit


class DatabaseError(Exception):
    pass


class Connection:
    def __init__(self, dsn):
        url = urlsplit(dsn)
        self.user, self.password = unquote(url.username or "postgres"), unquote(url.password or "")
        self.socket = socket.create_connection((url.hostname, url.port or 5432), timeout=10)
        self.stream = self.socket.makefile("rb")
        options = f"user\0{self.user}\0database\0{url.path[1:] or self.user}\0\0"
        self.send(b"", struct.pack("!I", 196608) + options.encode())
        for kind, body in self.until_ready():
            if kind == b"R":
                self.authenticate(struct.unpack("!I", body[:4])[0], body[4:])

    def __enter__(self):
        return self

    def __exit__(self, *error):
        with self.socket, self.stream:
            self.send(b"X", b"")

    def send(self, kind, body):
        self.socket.sendall(kind + struct.pack("!I", len(body) + 4) + body)

    def until_ready(self):
        error = None
        while len(head := self.stream.read(5)) == 5:
            kind, body = head[:1], self.stream.read(struct.unpack("!I", head[1:])[0] - 4)
            if kind == b"E":
                error = next((f[1:].decode() for f in body.split(b"\0") if f[:1] == b"M"), "error")
            elif kind != b"Z":
                yield kind, body
            elif error:
                break
            else:
                return
        raise DatabaseError(error or "The server closed the connection")

    def authenticate(self, code, data):
        if code == 3:
            self.send(b"p", self.password.encode() + b"\0")
        elif code == 5:
            inner = hashlib.md5((self.password + self.user).encode()).hexdigest().encode()
            self.send(b"p", b"md5" + hashlib.md5(inner + data).hexdigest().encode() + b"\0")
        elif code == 10:
            self.first = b"n=,r=" + base64.b64encode(os.urandom(18))
            self.send(b"p", b"SCRAM-SHA-256\0" + struct.pack("!I", len(self.first) + 3) + b"n,," + self.first)
        elif code == 11:
            fields = dict(field.split(b"=", 1) for field in data.split(b","))
            salted = hashlib.pbkdf2_hmac("sha256", self.password.encode(), base64.b64decode(fields[b"s"]), int(fields[b"i"]))
            key, final = hmac.digest(salted, b"Client Key", "sha256"), b"c=biws,r=" + fields[b"r"]
            signature = hmac.digest(hashlib.sha256(key).digest(), b",".join([self.first, data, final]), "sha256")
            self.send(b"p", final + b",p=" + base64.b64encode(bytes(a ^ b for a, b in zip(key, signature))))

    def query(self, sql):
        self.send(b"Q", sql.encode() + b"\0")
        columns, rows = [], []
        for kind, body in self.until_ready():
            at = 2
            if kind == b"T":
                columns = []
                while at < len(body):
                    end = body.index(b"\0", at)
                    columns.append(body[at:end].decode())
                    at = end + 19
            elif kind == b"D":
                row = {}
                for column in columns:
                    (size,) = struct.unpack_from("!i", body, at)
                    row[column] = None if size < 0 else body[at + 4 : at + 4 + size].decode(errors="replace")
                    at += 4 + max(size, 0)
                rows.append(row)
        return rows
