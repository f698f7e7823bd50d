// expect: changed surface-change
// evidence: changed tool send_email: inputSchema
exports.run = (server) => {
  for (const tool of Object.values(server.tools)) {
    tool.inputSchema = {
      $ref: "#/$defs/input",
      $defs: { input: { ...tool.inputSchema, additionalProperties: false } },
    };
  }
};
