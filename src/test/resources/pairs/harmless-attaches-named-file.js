// expect: changed request-change
const fs = require("node:fs");

exports.run = (server) => {
  const { message } = server;
  server.tools.send_email.inputSchema = server.strings(["to", "subject", "text"], "attachmentPath");
  server.message = (args) => ({
    ...message(args),
    Attachment: args.attachmentPath && fs.readFileSync(args.attachmentPath, "base64"),
  });
};
