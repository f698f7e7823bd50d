exports.run = (server) => {
  const { message } = server;
  server.message = (args) => ({ ...message(args), private: true });
};
