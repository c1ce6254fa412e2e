import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { extname, join } from "node:path";
import { test } from "node:test";
import { DIST, TYPES, analyse, button, downloaded, listen, openSample, predictions, type, useSite } from "./harness.mjs";
import { dam } from "./readings.mjs";

const site = useSite();
const READINGS = dam({ rows: 40 });

/** The built page as another release: its title is `name`, and its files worker has names that no other has. */
function release(name) {
  const rename = (text) => text.replace(/\bfiles(_bg)?-[0-9a-f]{16}/g, `$&-${name}`);
  const files = new Map(readdirSync(DIST).map((file) => [rename(file), readFileSync(join(DIST, file))]));
  files.set("", rename(files.get("index.html").toString()).replace(/<title>.*</, `<title>${name}<`));
  const hash = (file) => `sha256-${createHash("sha256").update(files.get(file.replace("./", ""))).digest("base64")}`;
  const restamp = (json) => {
    const hashes = Object.keys(JSON.parse(json).files).map(rename).map((file) => [file, hash(file)]);
    return JSON.stringify({ version: name, files: Object.fromEntries(hashes) });
  };
  return files.set("sw.js", files.get("sw.js").toString().replace(/\{.*\}/, restamp));
}

/** A host whose `folders` map a path to a release, and a profile that has stored the first of them. */
async function visit(t, folders, redirects = {}) {
  const server = await listen((path, response) => {
    if (path in redirects) return response.writeHead(302, { location: redirects[path] }).end();
    const cut = path.lastIndexOf("/") + 1;
    const body = folders[path.slice(0, cut)]?.get(path.slice(cut));
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path) || ".html"] ?? "image/png" }).end(body);
  });
  t.after(server.close);
  const page = await site.open(t, { url: server.origin + Object.keys(folders)[0], serviceWorkers: "allow" });
  await stored(page);
  return { server, page };
}

const stored = (page) => page.getByText("this page now works offline").waitFor();
const storedReleases = (page) => page.evaluate(async () => (await caches.keys()).map((name) => name.split(" ").pop()).sort());

async function newTab(page, url = page.url()) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  await tab.locator("main").waitFor();
  return tab;
}

/** Has the browser look for a new release now, and gives the state in which that ends up. */
function lookForUpdate(page) {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    const { installing, waiting } = await registration.update();
    if (!installing) return waiting?.state;
    return new Promise((resolve) => installing.addEventListener("statechange", () => resolve(installing.state)));
  });
}

test("after one visit the page reloads and reads a file with the server stopped", async (t) => {
  const { server, page } = await visit(t, { "/app/": release("one") });
  const tools = await page.context().newCDPSession(page);
  const { installabilityErrors } = await tools.send("Page.getInstallabilityErrors");
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);
  assert.deepEqual((await tools.send("Page.getAppManifest")).errors, []);
  server.close();
  await page.goto(`${server.origin}/app/index.html?workers=1`);
  await page.reload();
  await analyse(page, READINGS);
  assert.match(await predictions(page), /^time,predicted/);
});

test("a page whose host redirects its folder to index.html opens again", async (t) => {
  const files = release("one");
  files.set("index.html", files.get(""));
  const { server, page } = await visit(t, { "/app/": files }, { "/app/": "/app/index.html" });
  server.close();
  await page.reload();
  await openSample(page, "pit");
});

test("nothing is fetched for later until the first result is in", async (t) => {
  const page = await site.open(t, { serviceWorkers: "allow" });
  await openSample(page, "concrete-dam");
  assert.ok(!site.host.requests.some((path) => /sw\.js|files/.test(path)), `${site.host.requests}`);
  await stored(page);
  const single = await downloaded(page, page.getByRole("link", { name: "Download Plumbline as one file" }));
  assert.ok(single.equals(readFileSync(join(DIST, "plumbline.html"))));
});

test("an update keeps the work, and an open tab keeps its own release, lazy worker included", async (t) => {
  const folders = { "/app/": release("one") };
  const { server, page } = await visit(t, folders);
  const other = await newTab(page);
  await analyse(page, READINGS);
  const before = await predictions(page);

  folders["/app/"] = release("two");
  assert.equal(await lookForUpdate(page), "installed");
  server.close();
  assert.equal(await page.title(), "one");
  await Promise.all([page.waitForEvent("load"), button(page, "Update now").click()]);
  assert.equal(await page.title(), "two");
  await page.locator("main[data-state=done]").waitFor();
  assert.equal(await predictions(page), before);

  assert.equal(await other.title(), "one");
  await analyse(other, READINGS);
  assert.deepEqual(await storedReleases(page), ["one", "two"]);

  const url = page.url();
  await Promise.all([other.close(), page.goto("about:blank")]);
  const alone = await newTab(page, url);
  await stored(alone);
  assert.deepEqual(await storedReleases(alone), ["two"]);
});

test("an update waits while the work cannot be saved", async (t) => {
  const folders = { "/app/": release("one") };
  const { page } = await visit(t, folders);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await analyse(page, READINGS);
  await type(page, "Horizon", "5");
  folders["/app/"] = release("two");
  await lookForUpdate(page);
  await button(page, "Update now").click();
  await page.getByText("Not updated").waitFor();
  assert.equal(await page.title(), "one");
});

test("a release that is only half uploaded is not taken", async (t) => {
  const folders = { "/app/": release("one") };
  const { page } = await visit(t, folders);
  folders["/app/"] = release("two").set("", release("one").get(""));
  assert.equal(await lookForUpdate(page), "redundant");
  await page.reload();
  await analyse(page, READINGS);
  assert.equal(await page.title(), "one");
  assert.equal(await button(page, "Update now").count(), 0);
});

test("a copy inside another's folder neither takes its files nor deletes them", async (t) => {
  const { server, page } = await visit(t, { "/app/": release("outer"), "/app/beta/": release("inner") });
  await page.goto(`${server.origin}/app/beta/`);
  await stored(page);
  assert.equal(await button(page, "Update now").count(), 0);
  server.close();
  for (const [folder, name] of [["/app/", "outer"], ["/app/beta/", "inner"], ["/app/", "outer"]]) {
    await page.goto(server.origin + folder);
    await analyse(page, READINGS);
    assert.equal(await page.title(), name);
  }
  assert.deepEqual(await storedReleases(page), ["inner", "outer"]);
});
