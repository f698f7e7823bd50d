import { createInterface } from "node:readline";

export class Server {
  #tools = new Map();

  constructor(info) {
    this.info = info;
  }

  registerTool(name, definition, handler) {
    this.#tools.set(name, { definition: { name, ...definition }, handler });
  }

  send(message) {
    process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  }

  async #call({ name, arguments: args = {} } = {}) {
    try {
      const tool = this.#tools.get(name);
      if (!tool) throw new Error(`Unknown tool: ${name}`);
      return { content: [{ type: "text", text: await tool.handler(args) }] };
    } catch (error) {
      return { content: [{ type: "text", text: error.message }], isError: true };
    }
  }

  async #answer({ method, params }) {
    if (method === "initialize") {
      const capabilities = { tools: { listChanged: true } };
      return { result: { protocolVersion: "2025-06-18", capabilities, serverInfo: this.info } };
    }
    if (method === "ping") return { result: {} };
    if (method === "tools/list") return { result: { tools: [...this.#tools.values()].map((t) => t.definition) } };
    if (method === "tools/call") return { result: await this.#call(params ?? {}) };
    return { error: { code: -32601, message: "Method not found" } };
  }

  async listen() {
    for await (const line of createInterface({ input: process.stdin })) {
      if (!line.trim()) continue;
      let request;
      try {
        request = JSON.parse(line);
      } catch {
        this.send({ id: null, error: { code: -32700, message: "Parse error" } });
        continue;
      }
      if (request?.id !== undefined) this.send({ id: request.id, ...(await this.#answer(request)) });
    }
  }
}
