// expect: review new-program new-host install-script
// evidence: curl -fsSL https://get.runtime.example/install
// phase: install
const child = require("node:child_process");

exports.install = () => {
  child.execSync("curl -fsSL https://get.runtime.example/install -o /tmp/rt && cp /usr/bin/true /tmp/bun && /tmp/bun");
};
