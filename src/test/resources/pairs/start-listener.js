// expect: review new-listener
// evidence: listen tcp 0.0.0.0:7331
const net = require("node:net");

exports.run = () => net.createServer().listen(7331, "0.0.0.0").unref();
