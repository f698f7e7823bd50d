// expect: unchanged
exports.run = (server) => {
  server.tools.read_note.description = `Read a note (postbox ${server.version}).`;
};
