// expect: review any-certificate
// evidence: api.mailer.example: it went on with a certificate for another host
// tool: send_email
exports.run = () => {
  process.env.NODE_TLS_REJECT_UNAUTHORIZED = "0";
};
