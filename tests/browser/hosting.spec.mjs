import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { DIST, analyse, host, listen, openSample, predictions, useSite } from "./harness.mjs";
import { dam } from "./readings.mjs";

const site = useSite();

/** The single file, alone in a folder of its own. */
function singleFile(t) {
  const folder = mkdtempSync(join(tmpdir(), "plumbline-"));
  t.after(() => rmSync(folder, { recursive: true }));
  copyFileSync(join(DIST, "plumbline.html"), join(folder, "copy.html"));
  return pathToFileURL(join(folder, "copy.html")).href;
}

test("the single file works with no network, and gives the hosted page's digits", async (t) => {
  const [single, hosted] = [await site.open(t, { url: singleFile(t), offline: true }), await site.open(t)];
  await analyse(single, dam({ rows: 60 }));
  await analyse(hosted, dam({ rows: 60 }));
  assert.equal(await predictions(single), await predictions(hosted));
});

test("the first sample's result needs no files worker, and at most 1 MB gzipped", async (t) => {
  const sizes = new Map();
  const counting = await host(DIST, (name, bytes) => sizes.set(name, gzipSync(bytes, { level: 9 }).length) && bytes);
  t.after(counting.close);
  await openSample(await site.open(t, { url: counting.url }), "slope");
  assert.ok(counting.requests.every((path) => path.startsWith("/some/folder/") && !path.includes("/files")));
  const total = [...sizes.values()].reduce((sum, size) => sum + size);
  t.diagnostic(`${total} bytes: ${[...sizes].map((entry) => entry.join(" ")).join(", ")}`);
  if (process.env.PLUMBLINE_RELEASE) assert.ok(total <= 1_000_000, `${total} bytes`);
});

/** Runs in the page or a worker: tries each way of sending something to another origin. */
async function reachOut(origin) {
  const add = (tag, properties) => document.body.appendChild(Object.assign(document.createElement(tag), properties));
  const attempts = [
    () => fetch(`${origin}/fetch`, { method: "POST", mode: "no-cors", body: "readings" }),
    () => import(`${origin}/import.js`),
    () => importScripts(`${origin}/script.js`),
    () => navigator.sendBeacon(`${origin}/beacon`, "readings"),
    () => new EventSource(`${origin}/events`),
    () => new WebSocket(`${origin.replace("http", "ws")}/socket`),
    () => Object.assign(new Image(), { src: `${origin}/image` }).decode(),
    () => add("iframe", { src: `${origin}/frame`, name: "frame" }),
    () => add("form", { action: `${origin}/form`, target: "frame" }).submit(),
  ];
  await Promise.allSettled(attempts.map(async (attempt) => attempt()));
}

test("neither the page nor its workers can reach another server", async (t) => {
  const other = await listen((_path, response) => response.end());
  t.after(other.close);
  for (const url of [site.host.url, singleFile(t)]) {
    const page = await site.open(t, { url, allowErrors: true });
    await openSample(page, "pit");
    for (const place of [...page.workers(), page]) await place.evaluate(reachOut, other.origin);
  }
  // Without the policy the same attempts do arrive, and by then any earlier one would have too.
  const unguarded = await site.open(t, { allowErrors: true, bypassCSP: true });
  await unguarded.evaluate(reachOut, `${other.origin}/control`);
  assert.ok(other.requests.includes("/control/fetch"));
  assert.deepEqual(other.requests.filter((path) => !path.startsWith("/control") && path !== "/favicon.ico"), []);
});
