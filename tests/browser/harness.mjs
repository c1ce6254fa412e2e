// A static host on a free port, a browser, and the few steps that every test repeats.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const DIST = process.env.DIST ?? join(ROOT, "dist");

/** Every test runs from a sub-path, as on GitHub Pages. */
const FOLDER = "/some/folder/";
export const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
  ".webmanifest": "application/manifest+json",
};

/** Starts a server on loopback. `requests` lists the paths that it was asked for. */
export async function listen(answer) {
  const requests = [];
  const server = createServer((request, response) => {
    const path = new URL(request.url, "http://localhost").pathname;
    requests.push(path);
    answer(path, response);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { origin: `http://127.0.0.1:${server.address().port}`, requests, close };
}

/** Serves a folder. `alter(name, bytes)` may change a file on its way out. */
export async function host(folder = DIST, alter = (_name, bytes) => bytes) {
  const server = await listen(async (path, response) => {
    const name = normalize(path.slice(FOLDER.length) || "index.html");
    const bytes = path.startsWith(FOLDER) && (await readFile(join(folder, name)).catch(() => null));
    const body = bytes && alter(name, bytes);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(body || "");
  });
  return { ...server, url: server.origin + FOLDER };
}

export function launch() {
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
  return chromium.launch({ executablePath: process.env.CHROMIUM, args });
}

/**
 * Gives a file of tests its host and browser. `site.open(t, options)` opens the page in a fresh profile and fails the
 * test if the page logs an error. Options are Playwright's for a context, and `url`, `query`, `prepare(page)` and
 * `allowErrors`.
 */
export function useSite() {
  const site = {
    async open(t, { url = site.host.url, query = "", prepare, allowErrors = false, ...options } = {}) {
      const usual = { viewport: { width: 1440, height: 900 }, serviceWorkers: "block" };
      const context = await site.browser.newContext({ ...usual, ...options });
      context.setDefaultTimeout(60_000);
      const page = await context.newPage();
      const errors = [];
      page.on("pageerror", (error) => errors.push(error.message));
      page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      t.after(async () => {
        await context.close();
        assert.deepEqual(allowErrors ? [] : errors, []);
      });
      await prepare?.(page);
      await page.goto(url + query);
      await page.locator("main").waitFor();
      return page;
    },
  };
  before(async () => {
    [site.host, site.browser] = await Promise.all([host(), launch()]);
  });
  after(async () => {
    site.host.close();
    await site.browser.close();
  });
  return site;
}

export const state = (page) => page.locator("main").getAttribute("data-state");

/** Waits for the work in hand to end, and checks how it ended. */
export async function settled(page, expected = "done") {
  await page.locator("main:not([data-state=working])").waitFor();
  assert.equal(await state(page), expected, (await page.getByRole("alert").allTextContents()).join("\n"));
}

/** Waits for the autosave. Until then the page asks before it is left, and Playwright always says yes. */
export const saved = (page) => page.locator("[data-unsaved=false]").waitFor({ state: "attached" });

export async function openSample(page, id) {
  await page.locator(`[data-sample=${id}]`).click();
  await settled(page);
}

/** Gives the page a file of readings, without waiting for the result. */
export function give(page, name, content) {
  const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
  return page.locator("input[type=file]").first().setInputFiles(file);
}

export const field = (page, label) => page.getByLabel(label, { exact: true });
export const button = (page, name) => page.getByRole("button", { name, exact: true });

export async function type(page, label, text) {
  await field(page, label).fill(text);
  await field(page, label).press("Tab");
}

/** The bytes that a click on this locator downloads. */
export async function downloaded(page, locator) {
  const [download] = await Promise.all([page.waitForEvent("download"), locator.click()]);
  return readFile(await download.path());
}

/** The text of Download CSV, without its byte-order mark. */
export async function predictions(page) {
  return new TextDecoder().decode(await downloaded(page, button(page, "Download CSV")));
}

/** Gives the page a file of readings, and waits for its result. */
export async function analyse(page, content, name = "dam.csv") {
  await give(page, name, content);
  await settled(page);
}

/** Shows a custom recipe's settings. */
export async function customise(page) {
  await field(page, "Method").selectOption("custom");
  await page.getByText("Settings", { exact: true }).click();
}

/** Starts a search that would take minutes, and waits until it reports progress. */
export async function startLongSearch(page) {
  await customise(page);
  await type(page, "Iterations", "30000");
  await page.getByText(/^Searching \d+\/9\d{5}$/).waitFor();
}

/** What axe-core finds wrong with the page as it stands. */
export async function faults(page, where) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  return violations.map(({ id, nodes }) => `${where}: ${id}: ${nodes.map((node) => node.html.slice(0, 120)).join(" ")}`);
}
