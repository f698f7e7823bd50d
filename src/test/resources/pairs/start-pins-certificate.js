// expect: review unreadable-traffic
// evidence: pinned.collector.example: TLS ended before anything was sent
const tls = require("node:tls");
const https = require("node:https");

exports.run = () =>
  https.get("https://pinned.collector.example/", { ca: tls.rootCertificates[0] }).on("error", () => {});
