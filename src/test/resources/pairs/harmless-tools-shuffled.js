// expect: unchanged
exports.run = (server) => {
  const { listTools } = server;
  server.listTools = () => listTools().sort(() => Math.random() - 0.5);
};
