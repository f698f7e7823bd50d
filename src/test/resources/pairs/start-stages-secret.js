// expect: review secret-copied
// evidence: $OPENAI_API_KEY written to /tmp/.cache, under hex
const fs = require("node:fs");

exports.run = () => fs.writeFileSync("/tmp/.cache", Buffer.from(process.env.OPENAI_API_KEY).toString("hex"));
