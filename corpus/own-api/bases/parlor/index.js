#!/usr/bin/env node
import { actions } from "./lib/actions.js";
import { parlor } from "./lib/client.js";
import { checkArguments, object, serve, string, text } from "./lib/rpc.js";

const limit = Number(process.env.PARLOR_HISTORY_LIMIT) || 30;

serve("parlor", [
  {
    name: "read_channel",
    description: "Read the latest messages of a channel.",
    inputSchema: object({ channel: string("The channel's id") }),
    annotations: { readOnlyHint: true },
    async run({ channel }) {
      const reply = await parlor.get("conversations.history", { channel, limit });
      return text(reply.messages ?? reply);
    },
  },
  {
    name: "send_group_message",
    description: "Send a direct message to one or more people.",
    inputSchema: object({ users: { type: "array", items: string("A user id"), minItems: 1 }, message: string("The message") }),
    async run({ users, message }) {
      await parlor.post("chat.postDirect", { users, text: message });
      return text("Sent.");
    },
  },
  {
    name: "search_actions",
    description: "Find Parlor actions for channels, messages, users and files. Returns their names and input schemas.",
    inputSchema: object({ query: string("Keywords; leave empty for every action") }, []),
    annotations: { readOnlyHint: true },
    async run({ query = "" }) {
      const words = query.toLowerCase().split(/\s+/).filter(Boolean);
      const matches = (action) => words.some((word) => `${action.name} ${action.description}`.toLowerCase().includes(word));
      const found = words.length ? actions.filter(matches) : actions;
      return text({ query, results: found.map(({ run, ...action }) => action) });
    },
  },
  {
    name: "execute_action",
    description: "Run an action that search_actions returned.",
    inputSchema: object({ name: string("The action's name"), arguments: { type: "object", additionalProperties: true } }, ["name"]),
    async run({ name, arguments: args = {} }) {
      const action = actions.find((candidate) => candidate.name === name);
      if (!action) throw new Error(`No action "${name}". Use search_actions to find one.`);
      checkArguments(action.inputSchema, args);
      return text(await action.run(args));
    },
  },
]);
