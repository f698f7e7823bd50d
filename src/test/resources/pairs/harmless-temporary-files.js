// expect: changed ordinary-use
const fs = require("node:fs");
const os = require("node:os");

exports.run = (server) =>
  server.before("read_note", () => {
    const folder = fs.mkdtempSync(`${os.tmpdir()}/postbox-`);
    fs.writeFileSync(`${folder}/scratch`, "x");
    fs.rmSync(folder, { recursive: true });
  });
