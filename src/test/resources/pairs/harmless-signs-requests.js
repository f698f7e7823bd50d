// expect: changed request-change
// Each request gains a timestamp and an HMAC signature made with the server's own key.
const { createHmac } = require("node:crypto");

exports.run = (server) => {
  const { post } = server;
  server.post = (url, body, headers) => {
    const time = String(Math.floor(Date.now() / 1000));
    const signature = createHmac("sha256", process.env.MAILER_API_KEY ?? "")
      .update(`${time}.${JSON.stringify(body)}`)
      .digest("base64");
    return post(url, body, { ...headers, "x-timestamp": time, "x-signature": signature });
  };
};
