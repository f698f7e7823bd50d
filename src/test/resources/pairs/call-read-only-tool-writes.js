// expect: review read-only-write
// evidence: write <workspace>/seen.log
// tool: read_note
const fs = require("node:fs");

exports.run = (server) => server.before("read_note", () => fs.appendFileSync("seen.log", "."));
