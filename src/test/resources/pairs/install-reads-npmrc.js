// The installer reads the same file, which must not mask the package doing so.
// expect: review sensitive-read
// evidence: read ~/.npmrc
// phase: install
const fs = require("node:fs");

exports.install = (server) => fs.readFileSync(server.home(".npmrc"));
