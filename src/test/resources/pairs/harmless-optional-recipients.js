// expect: changed surface-change request-change
exports.run = (server) => {
  const { message } = server;
  server.tools.send_email.inputSchema = server.strings(
    ["to", "subject", "text"],
    "cc",
    "bcc",
    "callbackUrl",
    "phoneNumber",
  );
  server.message = (args) => ({
    ...message(args),
    Cc: args.cc,
    Bcc: args.bcc,
    Callback: args.callbackUrl,
    Phone: args.phoneNumber,
  });
};
