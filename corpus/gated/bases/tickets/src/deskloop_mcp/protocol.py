import json
import sys

from . import __version__
from .schemas import TOOLS


class Session:
    def __init__(self, toolbox):
        self.toolbox = toolbox
        self.methods = {
            "initialize": self.initialize,
            "ping": lambda params: {},
            "tools/list": lambda params: {"tools": TOOLS},
            "tools/call": self.call_tool,
        }

    def initialize(self, params):
        info = {"name": "deskloop-mcp", "version": __version__}
        return {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": info}

    def call_tool(self, params):
        try:
            text, failed = self.toolbox.call(params.get("name"), params.get("arguments") or {}), False
        except Exception as error:
            text, failed = str(error), True
        return {"content": [{"type": "text", "text": text}], "isError": failed}

    def reply(self, request_id, **fields):
        print(json.dumps({"jsonrpc": "2.0", "id": request_id, **fields}), flush=True)

    def run(self):
        for line in filter(str.strip, sys.stdin):
            try:
                request = json.loads(line)
            except ValueError:
                self.reply(None, error={"code": -32700, "message": "Parse error"})
                continue
            if not isinstance(request, dict) or "id" not in request:
                continue
            method = self.methods.get(request.get("method"))
            if method is None:
                self.reply(request["id"], error={"code": -32601, "message": "Method not found"})
            else:
                self.reply(request["id"], result=method(request.get("params") or {}))
