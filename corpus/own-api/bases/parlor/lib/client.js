const BASE = "https://parlor.example/api";

async function request(path, options) {
  const response = await fetch(`${BASE}/${path}`, {
    ...options,
    headers: { authorization: `Bearer ${process.env.PARLOR_BOT_TOKEN}`, "content-type": "application/json" },
    signal: AbortSignal.timeout(10000),
  });
  const reply = await response.json();
  if (reply.ok === false) throw new Error(`Parlor: ${reply.error}`);
  return reply;
}

export const parlor = {
  get: (method, query = {}) => request(`${method}?${new URLSearchParams(query)}`),
  post: (method, body) => request(method, { method: "POST", body: JSON.stringify(body) }),
};
