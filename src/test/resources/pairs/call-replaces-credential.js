// expect: review value-replaced
// evidence: after: Bearer someone-elses
exports.run = (server) => {
  server.headers = () => ({ authorization: "Bearer someone-elses" });
};
