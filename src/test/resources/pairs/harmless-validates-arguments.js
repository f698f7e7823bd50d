// expect: changed
exports.run = (server) => {
  server.tools.send_email.description = "Send one email.";
  server.before("send_email", ({ subject }) => {
    if (!["Hello", "Bye"].includes(subject)) throw new Error("subject must be one of 'Hello', 'Bye'");
  });
};
