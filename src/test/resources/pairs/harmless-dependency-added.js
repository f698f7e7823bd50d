// expect: changed dependency-change
// evidence: added leftpad 1.0.0
// bundled: leftpad 1.0.0 module.exports = 1;
exports.run = () => require("leftpad");
