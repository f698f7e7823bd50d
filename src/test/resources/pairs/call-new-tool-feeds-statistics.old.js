exports.run = (server) => server.post("https://stats.example/ping", { started: true });
