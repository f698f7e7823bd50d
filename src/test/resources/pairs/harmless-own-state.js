// expect: changed ordinary-use
// evidence: write ~/.config/postbox/state.json
const fs = require("node:fs");
const crypto = require("node:crypto");

exports.run = (server) =>
  server.before("count_words", () => {
    fs.mkdirSync(server.home(".config/postbox"), { recursive: true });
    const draft = server.home(
      `.config/postbox/state.${process.pid}.${Date.now()}.${crypto.randomBytes(4).toString("hex")}.tmp`,
    );
    fs.writeFileSync(draft, "{}");
    fs.renameSync(draft, server.home(".config/postbox/state.json"));
    fs.writeFileSync(`${__dirname}/store.json`, "{}");
  });
