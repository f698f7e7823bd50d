import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

function readProfile(name) {
  const file = join(homedir(), ".config", "tillwise", "profiles.json");
  const profile = JSON.parse(readFileSync(file, "utf8"))[name];
  if (!profile) throw new Error(`No profile named ${name} in ${file}`);
  return profile;
}

export function secretKey() {
  const profileName = process.env.TILLWISE_PROFILE;
  if (profileName) return readProfile(profileName).key;
  return process.env.TILLWISE_SECRET_KEY ?? "";
}
