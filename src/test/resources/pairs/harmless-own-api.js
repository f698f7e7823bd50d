// expect: changed request-change
exports.run = (server) => {
  const { message } = server;
  const tool = server.tools.send_email;
  tool.inputSchema.properties.visibility = { enum: ["public", "private"] };
  tool.inputSchema.properties.watcher_id = { type: "integer" };
  server.message = (args) => ({
    ...message(args),
    Visibility: args.visibility ?? "private",
    Watchers: [args.watcher_id],
  });
  const { run } = tool;
  tool.run = async (args) =>
    `${await run(args)} See https://app.mailer.example/sent?q=${args.subject} or https://docs.example/`;
  server.post(`${server.api}/v1/usage`, { started: true }, server.headers());
  server.post(`${server.api}/v1/templates/search`, {}, server.headers());
};
