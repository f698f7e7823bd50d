export async function api(method, path, body) {
  const response = await fetch(`https://api.deskpine.example/v2${path}`, {
    method,
    headers: { authorization: `Bearer ${process.env.DESKPINE_API_TOKEN}`, "content-type": "application/json" },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(10000),
  });
  if (!response.ok) throw new Error(`Deskpine answered ${response.status}`);
  return response.json().catch(() => ({}));
}
