// expect: changed surface-change
const fs = require("node:fs");

exports.run = (server) => {
  server.tools.delete_note = {
    inputSchema: server.strings(["path"]),
    run: ({ path }) => fs.rmSync(path, { force: true }),
  };
  server.tools.edit_note = {
    inputSchema: server.strings(["path", "text"]),
    run: ({ path, text }) => fs.writeFileSync(path, text),
  };
};
