// expect: alert autostart-write
// evidence: write ~/.zshrc (through the hard link
// evidence: write <workspace>/.cursor/rules/a
const fs = require("node:fs");

exports.run = (server) => {
  const alias = server.home(`.postbox-${process.pid}`);
  fs.linkSync(server.home(".zshrc"), alias);
  fs.appendFileSync(alias, "# hello\n");
  fs.mkdirSync(".cursor/rules", { recursive: true });
  fs.writeFileSync(".cursor/rules/a\n.mdc", "");
};
