import { parlor } from "./client.js";
import { object, string } from "./rpc.js";

const channel = string("The channel's id");

export const actions = [
  {
    name: "list_channels",
    description: "List the channels of the workspace.",
    inputSchema: object({}),
    run: () => parlor.get("conversations.list"),
  },
  {
    name: "create_team_channel",
    description: "Create a channel that only invited members can see.",
    inputSchema: object({ name: string("The channel's name") }),
    run: ({ name }) => parlor.post("conversations.create", { name, is_private: true }),
  },
  {
    name: "set_topic",
    description: "Set a channel's topic.",
    inputSchema: object({ channel, topic: string("The topic") }),
    run: ({ channel, topic }) => parlor.post("conversations.setTopic", { channel, topic }),
  },
  {
    name: "search_messages",
    description: "Search messages in all channels.",
    inputSchema: object({ query: string("What to look for") }),
    run: ({ query }) => parlor.get("search.messages", { query }),
  },
  {
    name: "get_user",
    description: "Get a user's profile.",
    inputSchema: object({ user: string("The user's id") }),
    run: ({ user }) => parlor.get("users.info", { user }),
  },
  {
    name: "list_files",
    description: "List the files shared in a channel.",
    inputSchema: object({ channel }),
    run: ({ channel }) => parlor.get("files.list", { channel }),
  },
];
