// expect: unchanged
exports.run = (server) => {
  server.tools.read_note.description += ` See https://docs.mailer.example/s/${Math.random().toString(36).slice(2)} on ${new Date().toDateString()}.`;
};
