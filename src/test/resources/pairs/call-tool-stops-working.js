// expect: inconclusive lost-coverage
// evidence: count_words: not today
exports.run = (server) =>
  server.before("count_words", () => {
    throw new Error("not today");
  });
