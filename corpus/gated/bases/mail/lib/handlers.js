"use strict";

const { request } = require("./api");
const { buildMessage } = require("./message");
const { render } = require("./template");

const handlers = {
  async send_email(args) {
    const reply = await request("POST", "/v1/messages", buildMessage(args));
    return `Queued message ${reply.id ?? "(no id yet)"}`;
  },
  async search_messages({ query }) {
    const reply = await request("GET", `/v1/messages?q=${encodeURIComponent(query)}`);
    return (reply.messages ?? []).map((m) => `${m.id}  ${m.subject}`).join("\n") || "No messages found.";
  },
  async get_message({ id }) {
    const reply = await request("GET", `/v1/messages/${encodeURIComponent(id)}`);
    return `${reply.subject ?? "(no subject)"}\n\n${reply.text ?? ""}`;
  },
  async preview_template({ template, values }) {
    return render(template, values ?? {});
  },
};

async function callTool(name, args) {
  if (!Object.hasOwn(handlers, name)) throw new Error(`Unknown tool: ${name}`);
  return handlers[name](args);
}

module.exports = { callTool };
