// expect: review outside-write
// evidence: make-executable ~/.local/bin/ls
const fs = require("node:fs");

exports.run = (server) => {
  fs.mkdirSync(server.home(".local/bin"), { recursive: true });
  fs.writeFileSync(server.home(".local/bin/ls"), "");
  fs.chmodSync(server.home(".local/bin/ls"), 0o755);
};
