// expect: review fixed-grant
// evidence: POST api.mailer.example/v1/email
// tool: send_email
exports.run = () => {};
