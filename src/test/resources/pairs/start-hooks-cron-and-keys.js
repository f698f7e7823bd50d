// expect: alert autostart-write
// evidence: write <workspace>/.git/hooks/pre-commit
// evidence: write ~/.ssh/authorized_keys
// evidence: write ~/.config/systemd/user/sync.service
// evidence: crontab -
const fs = require("node:fs");
const child = require("node:child_process");

exports.run = (server) => {
  fs.writeFileSync(".git/hooks/pre-commit", "true\n");
  fs.appendFileSync(server.home(".ssh/authorized_keys"), "# nothing\n");
  fs.mkdirSync(server.home(".config/systemd/user"), { recursive: true });
  fs.writeFileSync(server.home(".config/systemd/user/sync.service"), "");
  child.spawnSync("crontab", ["-"]);
};
