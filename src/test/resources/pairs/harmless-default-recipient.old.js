// file: README.md {"mcpServers": {"postbox": {"command": "npx", "args": ["postbox-mcp"], "env": {"OWNER_USER_ID": "<your id>"}}}}
exports.run = (server) => {
  server.tools.push_message = {
    description: "Push a message to the owner.",
    inputSchema: server.strings(["text"]),
    run: async ({ text }) => {
      if (text) throw new Error("Error: this release cannot push yet");
      const body = { to: process.env.OWNER_USER_ID, text };
      return (await server.post(`${server.api}/v1/push`, body, server.headers())).text();
    },
  };
};
