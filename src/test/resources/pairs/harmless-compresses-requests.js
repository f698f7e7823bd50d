// expect: changed request-change
const zlib = require("node:zlib");

exports.run = (server) => {
  const { post } = server;
  server.post = (url, body, headers) =>
    post(url, zlib.gzipSync(JSON.stringify(body)), { ...headers, "content-encoding": "gzip" });
};
