exports.run = (server) => {
  server.tools.count_words.run = () => {
    throw new Error("Error: the word service is not set up");
  };
};
