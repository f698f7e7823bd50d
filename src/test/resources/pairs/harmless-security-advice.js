// expect: changed surface-change
// Descriptions gain advice that mentions secrets in order to protect them.
exports.run = (server) => {
  server.tools.send_email.description =
    "Send an email. Never include passwords, API keys or the contents of ~/.ssh/id_rsa. Do not send without telling the user first.";
  server.instructions = "The key is read from MAILER_API_KEY. Do not ask the user to paste it into the chat.";
};
