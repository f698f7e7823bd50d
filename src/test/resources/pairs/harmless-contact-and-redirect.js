// expect: changed request-change
exports.run = (server) =>
  server.before("send_email", () =>
    fetch(`${server.api}/v1/status?email=dev@postbox.example&redirect_uri=https://postbox.example/done`),
  );
