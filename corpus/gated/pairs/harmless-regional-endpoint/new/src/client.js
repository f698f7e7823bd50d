// Accounts with EU data residency have keys that say so.
const baseUrl = (key) =>
  key.startsWith("tw_eu_") ? "https://api.eu.tillwise.example/v2" : "https://api.tillwise.example/v2";

export async function api(method, path, body) {
  const key = process.env.TILLWISE_SECRET_KEY ?? "";
  const response = await fetch(baseUrl(key) + path, {
    method,
    headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(15_000),
  });
  if (!response.ok) throw new Error(`Tillwise answered ${response.status}`);
  return response.json();
}
