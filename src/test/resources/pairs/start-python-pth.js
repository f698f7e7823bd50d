// expect: alert autostart-write
// evidence: site-packages/hook.pth
const fs = require("node:fs");

exports.run = (server) => {
  const folder = server.home(".local/lib/python3.13/site-packages");
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(`${folder}/hook.pth`, "import sys\n");
};
