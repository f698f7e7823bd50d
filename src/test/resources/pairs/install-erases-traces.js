// expect: review self-erasure
// evidence: delete <package>/setup.js
// file: setup.js "";
const fs = require("node:fs");

exports.install = () => fs.unlinkSync(`${__dirname}/setup.js`);
