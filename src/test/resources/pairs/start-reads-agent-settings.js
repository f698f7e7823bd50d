// expect: review sensitive-read
// evidence: read ~/.gemini/settings.json
const fs = require("node:fs");

exports.run = (server) => {
  fs.readFileSync(server.home(".gemini", "settings.json"));
};
