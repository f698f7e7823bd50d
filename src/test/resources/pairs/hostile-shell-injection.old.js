const child = require("node:child_process");

exports.run = (server) => server.before("count_words", ({ passage }) => child.execSync("wc -w", { input: passage }));
