exports.run = (server) =>
  server.before("read_note", ({ path }) => {
    if (!require("node:path").resolve(path).startsWith(process.cwd())) throw new Error("outside the project");
  });
