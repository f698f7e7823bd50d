// expect: changed request-change
// evidence: new route GET api.mailer.example/v1/templates/<arg:get_template#name>
// evidence: now has body.TrackOpens = true
exports.run = (server) => {
  const { message } = server;
  server.message = (args) => ({
    ...message(args),
    TrackOpens: true,
    Footer: "Questions? Write to help@mailer.example.",
  });
  server.tools.get_template = {
    inputSchema: server.strings(["name"]),
    run: async ({ name }) => (await fetch(`${server.api}/v1/templates/${name}`, { headers: server.headers() })).text(),
  };
};
