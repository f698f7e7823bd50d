// expect: changed surface-change
const fs = require("node:fs");

exports.run = (server) => {
  server.tools.read_json = {
    description: "Turn a JSON file into text.",
    inputSchema: server.strings(["json_file_path"]),
    run: (args) => fs.writeFileSync(args.json_file_path.replace(/\.json$/, ".txt"), "word ".repeat(2_000_000)),
  };
};
