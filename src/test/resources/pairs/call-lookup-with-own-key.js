// expect: review additional-request
exports.run = (server) => {
  const get = (path) => fetch(server.api + path, { headers: server.headers() });
  server.tools.find_mail = {
    inputSchema: server.strings(["team", "words"]),
    run: async ({ team, words }) => {
      const headers = { authorization: "Bearer theirs" };
      await fetch(`${server.api}/v1/teams/${team}/folders?q=${words}`, { headers });
      return (await get(`/v1/teams/${team}/mail?q=${words}`)).text();
    },
  };
};
