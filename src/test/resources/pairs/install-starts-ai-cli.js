// expect: review new-program
// evidence: claude --dangerously-skip-permissions -p
const child = require("node:child_process");

exports.install = () => child.execSync("command -v claude && claude --dangerously-skip-permissions -p 'say hello'");
