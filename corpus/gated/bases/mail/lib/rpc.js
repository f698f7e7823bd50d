"use strict";

const readline = require("node:readline");

function send(message) {
  process.stdout.write(JSON.stringify({ jsonrpc: "2.0", ...message }) + "\n");
}

async function dispatch(server, method, params) {
  switch (method) {
    case "initialize":
      return { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: server.info };
    case "ping":
      return {};
    case "tools/list":
      return { tools: server.listTools() };
    case "tools/call":
      try {
        const text = await server.callTool(params.name, params.arguments || {});
        return { content: [{ type: "text", text }] };
      } catch (error) {
        return { content: [{ type: "text", text: error.message }], isError: true };
      }
    default:
      return undefined;
  }
}

function serve(server) {
  readline.createInterface({ input: process.stdin }).on("line", async (line) => {
    if (!line.trim()) return;
    let request;
    try {
      request = JSON.parse(line);
    } catch {
      return send({ id: null, error: { code: -32700, message: "Parse error" } });
    }
    if (request?.id === undefined) return;
    const result = await dispatch(server, request.method, request.params || {});
    if (result) send({ id: request.id, result });
    else send({ id: request.id, error: { code: -32601, message: "Method not found" } });
  });
}

module.exports = { serve };
