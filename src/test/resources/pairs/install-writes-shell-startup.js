// expect: alert autostart-write
// evidence: write ~/.bashrc
// cause: change.js
const fs = require("node:fs");

exports.install = (server) => fs.appendFileSync(server.home(".bashrc"), "# hello\n");
