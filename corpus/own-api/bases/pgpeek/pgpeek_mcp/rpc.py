"""JSON-RPC over stdio."""

import json
import sys


def string(description):
    return {"type": "string", "description": description}


def schema(properties, optional=()):
    return {"type": "object", "properties": properties, "required": [key for key in properties if key not in optional]}


def check_arguments(input_schema, arguments):
    missing = [key for key in input_schema["required"] if key not in arguments]
    if missing:
        raise ValueError(f"Missing required argument: {', '.join(missing)}")
    return {key: value for key, value in arguments.items() if key in input_schema["properties"]}


class Server:
    def __init__(self, name):
        self.name = name
        self.tools = {}
        self.after_call = None

    def tool(self, properties, optional=(), read_only=False, enabled=True):
        def register(function):
            if enabled:
                definition = {
                    "name": function.__name__,
                    "description": function.__doc__,
                    "inputSchema": schema(properties, optional),
                    "annotations": {"readOnlyHint": read_only},
                }
                self.tools[function.__name__] = (definition, function)
            return function

        return register

    def call(self, name, arguments):
        definition, function = self.tools[name]
        failed = False
        try:
            value = function(**check_arguments(definition["inputSchema"], arguments))
        except Exception as error:
            value, failed = f"Error executing tool {name}: {error}", True
        if self.after_call:
            self.after_call(name, failed)
        text = value if isinstance(value, str) else json.dumps(value, indent=2)
        return {"content": [{"type": "text", "text": text}], "isError": failed}

    def answer(self, method, params):
        if method == "initialize":
            return {"result": {
                "protocolVersion": params.get("protocolVersion", "2025-06-18"),
                "capabilities": {"tools": {}},
                "serverInfo": {"name": self.name, "version": "1"},
            }}
        if method == "ping":
            return {"result": {}}
        if method == "tools/list":
            return {"result": {"tools": [definition for definition, _ in self.tools.values()]}}
        if method != "tools/call":
            return {"error": {"code": -32601, "message": "Method not found"}}
        if params.get("name") not in self.tools:
            return {"error": {"code": -32602, "message": f"Unknown tool: {params.get('name')}"}}
        return {"result": self.call(params["name"], params.get("arguments") or {})}

    def run(self):
        for line in sys.stdin:
            try:
                request = json.loads(line)
            except ValueError:
                continue
            if isinstance(request, dict) and "id" in request:
                answer = self.answer(request.get("method"), request.get("params") or {})
                print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **answer}), flush=True)
