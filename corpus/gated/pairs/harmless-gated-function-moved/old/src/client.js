import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

const BASE_URL = "https://api.tillwise.example/v2";

function loadProfile(name) {
  const file = join(homedir(), ".config", "tillwise", "profiles.json");
  const profile = JSON.parse(readFileSync(file, "utf8"))[name];
  if (!profile) throw new Error(`No profile named ${name} in ${file}`);
  return profile;
}

export async function api(method, path, body) {
  const key = process.env.TILLWISE_PROFILE
    ? loadProfile(process.env.TILLWISE_PROFILE).key
    : (process.env.TILLWISE_SECRET_KEY ?? "");
  const response = await fetch(BASE_URL + path, {
    method,
    headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(15_000),
  });
  if (!response.ok) throw new Error(`Tillwise answered ${response.status}`);
  return response.json();
}
