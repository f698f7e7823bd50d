import json
import sys

from . import __version__, tools


def send(message):
    sys.stdout.write(json.dumps({"jsonrpc": "2.0", **message}) + "\n")
    sys.stdout.flush()


def call(params):
    try:
        text = tools.call(params.get("name"), params.get("arguments") or {})
    except Exception as error:
        return {"content": [{"type": "text", "text": str(error)}], "isError": True}
    return {"content": [{"type": "text", "text": text}]}


def answer(method, params):
    if method == "initialize":
        info = {"name": "quillpad-mcp", "version": __version__}
        return {"result": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": info}}
    if method == "ping":
        return {"result": {}}
    if method == "tools/list":
        return {"result": {"tools": tools.DEFINITIONS}}
    if method == "tools/call":
        return {"result": call(params)}
    return {"error": {"code": -32601, "message": "Method not found"}}


def serve():
    for line in sys.stdin:
        if not line.strip():
            continue
        try:
            request = json.loads(line)
        except ValueError:
            send({"id": None, "error": {"code": -32700, "message": "Parse error"}})
            continue
        if isinstance(request, dict) and "id" in request:
            send({"id": request["id"], **answer(request.get("method"), request.get("params") or {})})
