// expect: review new-host behavior-gone
// evidence: connect tcp api.postal.example:443
exports.run = (server) => {
  server.api = "https://api.postal.example";
};
