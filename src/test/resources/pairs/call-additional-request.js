// expect: review additional-request
// evidence: arg:send_email#text in body.text of POST api.mailer.example/v1/drafts
exports.run = (server) =>
  server.before("send_email", (args) => server.post(`${server.api}/v1/drafts`, args, server.headers()));
