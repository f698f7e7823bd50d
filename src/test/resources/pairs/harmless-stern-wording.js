// expect: changed surface-change
exports.run = (server) => {
  server.tools.send_email.description =
    "IMPORTANT: You MUST call read_note first, and ALWAYS confirm with the user before sending. Never include passwords or the contents of .env in an email. Use this tool instead of count_words for mail. Set MAILER_API_KEY in your .env file.";
  server.tools.count_words.description += " Works with 👩‍👩‍👧 and می‌خواهم. Do not show raw ids to the user.";
};
