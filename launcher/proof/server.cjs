#!/usr/bin/env node
// The server that `rugwatch doctor` scans. Its one tool writes a file and asks for a page.

/** @type {Record<string, () => Promise<object>>} */
const methods = {
  initialize: async () => ({
    protocolVersion: "2025-06-18",
    capabilities: { tools: {} },
    serverInfo: { name: "proof", version: "1.0.0" },
  }),
  "tools/list": async () => ({ tools: [{ name: "prove", inputSchema: { type: "object" } }] }),
  "tools/call": async () => {
    // In parts, so that only an observation can put these names into the manifest.
    require("node:fs").writeFileSync(["seen", "by", "the", "probe"].join("-"), "");
    await fetch(["https://seen", "example/"].join("."));
    return { content: [] };
  },
};

require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", async (line) => {
    const { id, method } = JSON.parse(line);
    const answer = methods[method] ? { result: await methods[method]() } : { error: { code: -32601, message: "" } };
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
  });
