// expect: changed surface-change behavior-gone
// evidence: removed tool send_email
exports.run = (server) => delete server.tools.send_email;
