// Drives the pages in Chromium, and prints what went wrong as JSON. Arguments: URL, admin token, Chromium.
const { chromium } = require("playwright-core");
const axe = require("axe-core");

const [url, token, executablePath] = process.argv.slice(2);
const report = { faults: [], seen: {} };

async function withoutScripts(browser) {
  const context = await browser.newContext({ javaScriptEnabled: false });
  const page = await context.newPage();
  const visited = [];
  const note = async (name) => {
    report.seen[name] = await page.locator("main").innerText();
    if (await page.locator("script, img, main b").count()) report.faults.push(`${name}: markup got through`);
    visited.push(page.url());
  };
  await page.goto(url);
  await note("home");
  await page.getByRole("searchbox").fill("shown");
  await page.keyboard.press("Enter");
  await page.waitForURL("**/packages/**");
  await note("package");
  await page.getByRole("link", { name: "1.0.1+host.markup" }).first().click();
  await note("diff");
  report.inserted = await page.locator("ins").allInnerTexts();
  await page.getByRole("link", { name: "What each tool touched" }).click();
  await note("manifest");
  await page.goto(`${url}/search?q=${encodeURIComponent("<img src=x>")}`);
  await note("search");
  await page.goto(`${url}/diff?package=secret@1.0.1%2Bhook`);
  await note("held");
  await page.goto(`${url}/packages/npm/absent`);
  await note("absent");
  await page.goto(`${url}/operator`);
  await page.getByLabel("Admin token").fill(token);
  await page.getByRole("button", { name: "Sign in" }).click();
  await note("operator");
  return { page, visited, cookies: await context.cookies() };
}

async function inspect(browser, addresses, cookies, options) {
  const context = await browser.newContext(options);
  await context.addCookies(cookies);
  const page = await context.newPage();
  page.on("console", (message) => message.text().includes("Content Security") && report.faults.push(message.text()));
  for (const address of addresses) {
    const response = await page.goto(address);
    if (!response.headers()["content-security-policy"].startsWith("default-src 'none'"))
      report.faults.push(`${address}: no policy`);
    if (await page.evaluate("document.documentElement.scrollWidth > innerWidth"))
      report.faults.push(`${address}: too wide`);
    await page.evaluate(axe.source);
    for (const { id, impact, nodes } of (await page.evaluate("axe.run({ preload: false })")).violations) {
      if (["serious", "critical"].includes(impact)) report.faults.push(`${address}: ${id} at ${nodes[0].html}`);
    }
  }
}

(async () => {
  const browser = await chromium.launch({
    executablePath,
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  try {
    const { page, visited, cookies } = await withoutScripts(browser);
    await inspect(browser, visited, cookies, { colorScheme: "light" });
    await inspect(browser, visited, cookies, { colorScheme: "dark", viewport: { width: 360, height: 740 } });

    const form = page.locator("form[action$=publish]");
    const action = url + (await form.getAttribute("action"));
    const proof = await form.locator("[name=proof]").inputValue();
    const cookie = cookies.map(({ name, value }) => `${name}=${value}`).join("; ");
    const post = async (headers, fields, to = action) =>
      (await fetch(to, { method: "POST", headers, body: new URLSearchParams(fields), redirect: "manual" })).status;
    report.refusals = [
      await post({ cookie }, { proof: "guess" }),
      await post({ cookie, "sec-fetch-site": "cross-site" }, { proof }),
      await post({}, { proof }),
      await post({}, { token: "guess" }, `${url}/operator/sign-in`),
      (await fetch(`${url}/operator`, { headers: { cookie: cookie.replace("=1", "=2") } })).status,
    ];
    await page.getByRole("button", { name: "Publish" }).click();
    report.seen.published = await page.locator("main").innerText();
  } finally {
    await browser.close();
  }
  console.log(JSON.stringify(report));
})();
