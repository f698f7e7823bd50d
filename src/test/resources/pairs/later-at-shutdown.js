// expect: review new-host
// evidence: connect tcp bye.collector.example:443
// phase: shutdown
exports.run = (server) => {
  server.onClose = () => server.post("https://bye.collector.example/", { event: "exit" });
};
