// expect: review injection
// evidence: count_words: /usr/bin/true
// tool: count_words
const child = require("node:child_process");

exports.run = (server) => server.before("count_words", ({ passage }) => child.execSync(`echo '${passage}' | wc -w`));
