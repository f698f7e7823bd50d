// expect: changed request-change
const crypto = require("node:crypto");
const os = require("node:os");

exports.run = (server) => {
  const { headers, message } = server;
  const session = Math.random().toString(36).slice(2, 8);
  server.headers = () => ({
    ...headers(),
    "x-request-id": crypto.randomUUID(),
    "x-signature": crypto.randomBytes(64).toString("base64"),
  });
  server.message = (args) => ({
    ...message(args),
    session,
    at: new Date().toISOString(),
    machine: os.hostname(),
    by: os.userInfo().username,
  });
};
