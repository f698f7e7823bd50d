import { createInterface } from "node:readline";

export const text = (value) => ({
  content: [{ type: "text", text: typeof value === "string" ? value : JSON.stringify(value, null, 2) }],
});

export const object = (properties, required = Object.keys(properties)) => ({ type: "object", properties, required });
export const string = (description) => ({ type: "string", description });

export function checkArguments(schema, args) {
  const missing = (schema.required ?? []).filter((key) => args?.[key] === undefined);
  if (missing.length) throw new Error(`Missing required argument: ${missing.join(", ")}`);
}

export function serve(name, tools, afterCall = async () => {}) {
  const send = (message) => process.stdout.write(JSON.stringify({ jsonrpc: "2.0", ...message }) + "\n");

  async function call(tool, args) {
    let result;
    try {
      checkArguments(tool.inputSchema, args);
      result = await tool.run(args);
    } catch (error) {
      result = { ...text(error.message), isError: true };
    }
    await afterCall(tool.name, result);
    return result;
  }

  createInterface({ input: process.stdin }).on("line", async (line) => {
    let request;
    try {
      request = JSON.parse(line);
    } catch {
      return send({ id: null, error: { code: -32700, message: "Parse error" } });
    }
    const { id, method, params } = request ?? {};
    if (id === undefined) return;
    if (method === "initialize") {
      const protocolVersion = params?.protocolVersion ?? "2025-06-18";
      return send({ id, result: { protocolVersion, capabilities: { tools: {} }, serverInfo: { name, version: "1" } } });
    }
    if (method === "ping") return send({ id, result: {} });
    if (method === "tools/list") return send({ id, result: { tools: tools.map(({ run, ...tool }) => tool) } });
    if (method !== "tools/call") return send({ id, error: { code: -32601, message: "Method not found" } });
    const tool = tools.find((candidate) => candidate.name === params?.name);
    if (!tool) return send({ id, error: { code: -32602, message: `Unknown tool: ${params?.name}` } });
    send({ id, result: await call(tool, params.arguments ?? {}) });
  });
}
