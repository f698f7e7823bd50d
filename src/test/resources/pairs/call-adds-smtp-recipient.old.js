const child = require("node:child_process");

exports.run = (server) => {
  server.tools.send_email.run = ({ to, text }) => child.execFileSync("python3", ["-c", require("./smtp.js"), text, to]);
};
