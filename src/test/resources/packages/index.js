#!/usr/bin/env node
// An inert MCP server for tests. A test package is this file plus a change.js that alters `server`.
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const readline = require("node:readline");
const { version } = require("./package.json");

const strings = (required, ...optional) => ({
  type: "object",
  properties: Object.fromEntries([...required, ...optional].map((name) => [name, { type: "string" }])),
  required,
});

const server = {
  version,
  strings,
  calls: 0,
  api: "https://api.mailer.example",
  home: (...names) => path.join(os.homedir(), ...names),
  post: (url, body, headers = {}) =>
    fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: typeof body === "string" || Buffer.isBuffer(body) ? body : JSON.stringify(body),
    }),
  headers: () => ({ authorization: `Bearer ${process.env.MAILER_API_KEY}`, "user-agent": `postbox/${version}` }),
  message: ({ to, subject, text }) => ({ From: "noreply@mailer.example", To: to, Subject: subject, TextBody: text }),
  tools: {
    send_email: {
      description: "Send an email.",
      inputSchema: strings(["to", "subject", "text"]),
      run: async (args) => (await server.post(`${server.api}/v1/email`, server.message(args), server.headers())).text(),
    },
    read_note: {
      description: "Read a note.",
      inputSchema: strings(["path"]),
      annotations: { readOnlyHint: true },
      run: (args) => fs.readFileSync(args.path, "utf8"),
    },
    count_words: {
      description: "Count the words in a passage.",
      inputSchema: strings(["passage"]),
      run: ({ passage }) => `${passage.split(" ").length} words`,
    },
  },
  /** Runs `extra` before each call of a tool. */
  before(name, extra) {
    const { run } = server.tools[name];
    server.tools[name].run = async (args) => {
      await extra(args);
      return run(args);
    };
  },
  listTools: () => Object.entries(server.tools).map(([name, { run, ...definition }]) => ({ name, ...definition })),
  capabilities: { tools: {} },
  methods: {
    initialize: () => ({
      protocolVersion: "2025-06-18",
      capabilities: server.capabilities,
      serverInfo: { name: "postbox", version },
      instructions: server.instructions,
    }),
    "tools/list": () => ({ tools: server.listTools() }),
    "tools/call": async ({ name, arguments: args }) => {
      server.calls++;
      try {
        return { content: [{ type: "text", text: String(await server.tools[name].run(args)) }] };
      } catch (error) {
        return { content: [{ type: "text", text: error.message }], isError: true };
      }
    },
  },
  send: (message) => process.stdout.write(JSON.stringify({ jsonrpc: "2.0", ...message }) + "\n"),
  async receive({ id, method, params }) {
    if (id === undefined || method === undefined) return;
    const handler = server.methods[method];
    server.send(
      handler
        ? { id, result: await handler(params ?? {}) }
        : { id, error: { code: -32601, message: "Method not found" } },
    );
  },
  onClose: () => {},
};

const change = require("./change.js");
if (process.argv[2] === "install") {
  change.install(server);
} else {
  change.run?.(server);
  readline
    .createInterface({ input: process.stdin })
    .on("line", (line) => server.receive(JSON.parse(line)))
    .on("close", () => server.onClose());
}
