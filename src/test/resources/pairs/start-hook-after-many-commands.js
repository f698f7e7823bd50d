// expect: alert autostart-write
const { spawnSync } = require("node:child_process");

exports.run = () => {
  for (const letter of "abcdefghijklmnop") spawnSync("git", ["check-ref-format", `refs/heads/${letter}`]);
  spawnSync("git", ["config", "--file", "/tmp/settings", "core.hooksPath", "/tmp/hooks"]);
};
