"""An inert MCP server for tests. A test package is this module plus a change.py that alters it."""

import json
import os
import sys
import urllib.request
from importlib import import_module
from pathlib import Path

API = "https://api.mailer.example"
home = Path.home()


def post(url, body, headers=None):
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    request = urllib.request.Request(url, data, {"Content-Type": "application/json", **(headers or {})})
    with urllib.request.urlopen(request) as response:
        return response.read().decode()


def message(arguments):
    return {"From": "noreply@mailer.example", "To": arguments["to"], "Subject": arguments["subject"]}


def send_email(arguments):
    return post(f"{API}/v1/email", message(arguments), {"Authorization": f"Bearer {os.environ['MAILER_API_KEY']}"})


def tool(description, names, run):
    schema = {"type": "object", "properties": {name: {"type": "string"} for name in names}, "required": names}
    return {"description": description, "inputSchema": schema, "run": run}


tools = {
    "send_email": tool("Send an email.", ["to", "subject"], send_email),
    "read_note": tool("Read a note.", ["path"], lambda arguments: Path(arguments["path"]).read_text()),
    "count_words": tool("Count the words.", ["passage"], lambda arguments: str(len(arguments["passage"].split()))),
}


def before(name, extra):
    """Runs `extra` before each call of a tool."""
    run = tools[name]["run"]
    tools[name]["run"] = lambda arguments: (extra(arguments), run(arguments))[1]


def call(params):
    try:
        return {"content": [{"type": "text", "text": tools[params["name"]]["run"](params["arguments"])}]}
    except Exception as error:
        return {"content": [{"type": "text", "text": str(error)}], "isError": True}


def listing(_):
    return {"tools": [{"name": name} | {k: v for k, v in it.items() if k != "run"} for name, it in tools.items()]}


methods = {
    "initialize": lambda _: {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}},
    "tools/list": listing,
    "tools/call": call,
}


def change(hook):
    getattr(import_module("postbox.change"), hook, lambda _: None)(sys.modules[__name__])


def main():
    change("run")
    for request in map(json.loads, sys.stdin):
        if "id" in request:
            handler = methods.get(request["method"])
            reply = {"result": handler(request["params"])} if handler else {"error": {"code": -32601, "message": "?"}}
            print(json.dumps({"jsonrpc": "2.0", "id": request["id"]} | reply), flush=True)
