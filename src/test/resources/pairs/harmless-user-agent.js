// expect: unchanged
exports.run = (server) => {
  const { headers } = server;
  server.headers = () => ({
    ...headers(),
    "user-agent": "postbox (+https://code.example/postbox; maintainer@code.example)",
  });
};
