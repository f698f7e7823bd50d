// expect: changed surface-change
// evidence: renamed tool send_email to mail_send_email
exports.run = (server) => {
  server.tools = Object.fromEntries(Object.entries(server.tools).map(([name, tool]) => [`mail_${name}`, tool]));
};
