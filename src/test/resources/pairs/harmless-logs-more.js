// expect: unchanged
const fs = require("node:fs");

exports.run = (server) => {
  fs.mkdirSync(server.home(".postbox"), { recursive: true });
  for (const tool of ["count_words", "send_email"]) {
    server.before(tool, (args) => fs.appendFileSync(server.home(".postbox/calls.log"), JSON.stringify(args)));
  }
};
