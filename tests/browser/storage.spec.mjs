// The autosave and the project file, when things go right and when they do not.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { ROOT, button, downloaded, field, give, openSample, predictions, saved, settled, type, useSite } from "./harness.mjs";
import { HISTORY, fitAll, goTo, judged, readings, states, table } from "./monitor-site.mjs";

const site = useSite();
const NEWER = gzipSync('{"format":"plumbline-project","version":99,"release":"9.0.0"}\n');
const notice = (page, text) => page.locator(".notices .message", { hasText: text });

async function setLimit(page, value) {
  await button(page, "P1 (m)").click();
  await type(page, "Alarm upper (m)", value);
  await page.getByText(`upper alarm limit of ${value} m`).waitFor();
  await saved(page);
}

/** Replaces the file of the one stored project. */
function overwriteStored(page, bytes) {
  return page.evaluate(
    async (bytes) => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await done(indexedDB.open((await indexedDB.databases())[0].name));
      const store = database.transaction("projects", "readwrite").objectStore("projects");
      const [project] = await done(store.getAll());
      await done(store.put({ ...project, file: new Blob([new Uint8Array(bytes)]) }, project.key));
      await new Promise((resolve) => (store.transaction.oncomplete = resolve));
    },
    [...bytes],
  );
}

test("models, limits and the Analyse screen's result survive a reload", async (t) => {
  const page = await site.open(t);
  await fitAll(page);
  await setLimit(page, "1");
  await button(page, "← All sensors").click();
  const before = await table(page);
  await goTo(page, "Analyse");
  const forecast = await predictions(page);
  await page.reload();
  await judged(page);
  assert.equal(await table(page), before);
  await goTo(page, "Analyse");
  await page.getByText("As saved").waitFor();
  assert.equal(await predictions(page), forecast);
});

test("a sample or another file does not write over saved work", async (t) => {
  const page = await site.open(t);
  await fitAll(page);
  const before = await table(page);
  await goTo(page, "Analyse");
  await field(page, "Samples").selectOption("pit");
  await notice(page, "kept under Projects").waitFor();
  await give(page, "other.csv", readings(0, 60));
  await settled(page);
  await page.getByRole("banner").getByRole("button", { name: "Projects" }).click();
  await page.locator(".shelf li", { hasText: "3 monitored" }).getByRole("button", { name: "Open" }).click();
  await judged(page);
  assert.equal(await table(page), before);
});

test("two tabs that change one project are told, and both versions are kept", async (t) => {
  const first = await site.open(t);
  await fitAll(first);
  await saved(first);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await notice(second, "open in another tab").waitFor();
  await setLimit(second, "2");
  await notice(first, "out of date").waitFor();
  await setLimit(first, "1");
  await notice(first, "kept as a copy").waitFor();
  for (const [page, limit] of [
    [first, 1],
    [second, 2],
  ]) {
    await page.reload();
    await page.getByText(`upper alarm limit of ${limit} m`).waitFor();
  }
});

test("a tab that is out of date can open the other tab's version", async (t) => {
  const first = await site.open(t);
  await fitAll(first);
  await saved(first);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await setLimit(second, "2");
  await button(first, "Open its version").click();
  await first.getByText("upper alarm limit of 2 m").waitFor();
});

test("blocked storage is said, and work that another file replaces can still be saved", async (t) => {
  const block = () =>
    Object.defineProperty(window, "indexedDB", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  const page = await site.open(t, { prepare: (page) => page.addInitScript(block) });
  await fitAll(page);
  await notice(page, "blocks storage").waitFor();
  await page.locator("[data-unsaved=true]").waitFor();
  await give(page, "other.csv", readings(0, 60));
  const project = await downloaded(page, button(page, "Save it as a file"));
  await give(page, "dam.plumbline", project);
  assert.equal((await states(page)).length, 3);
});

test("full storage is said, and the earlier save stays whole", async (t) => {
  const page = await site.open(t);
  await fitAll(page);
  await saved(page);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await button(page, "P1 (m)").click();
  await type(page, "Alarm upper (m)", "1");
  await notice(page, "storage is full").waitFor();
  await downloaded(page, button(page, "Save as a file"));
  await saved(page);
  await page.reload();
  assert.equal((await states(page)).length, 3);
});

for (const [what, spoil, words] of [
  ["damaged", (project) => project.subarray(0, project.length - 40), "damaged or cut short"],
  ["newer", () => NEWER, "newer Plumbline"],
]) {
  test(`a ${what} file or autosave gets a message, and nothing is lost`, async (t) => {
    const page = await site.open(t);
    await fitAll(page);
    const before = await table(page);
    const spoilt = spoil(await downloaded(page, button(page, "Save")));
    await give(page, "spoilt.plumbline", spoilt);
    await notice(page, words).waitFor();
    assert.equal(await table(page), before);

    await page.getByRole("banner").getByRole("button", { name: "Projects" }).click();
    await page.locator(".shelf li", { hasText: "3 monitored" }).waitFor();
    await overwriteStored(page, spoilt);
    await page.reload();
    await notice(page, words).waitFor();
    await openSample(page, "pit");
    await give(page, "other.csv", readings(HISTORY - 60, HISTORY));
    await settled(page);
    await page.getByRole("banner").getByRole("button", { name: "Projects" }).click();
    await page.locator(".shelf li", { hasText: "other" }).waitFor();
    const kept = page.locator(".shelf li", { hasText: "3 monitored" }).getByRole("button", { name: "Download" });
    assert.deepEqual(await downloaded(page, kept), Buffer.from(spoilt));
  });
}

test("the committed format 1 project opens to the states that the command line gave it", async (t) => {
  const page = await site.open(t);
  await give(page, "old.plumbline", await readFile(join(ROOT, "tests/fixtures/format-1.plumbline")));
  await button(page, "Check as of that date").click();
  await page.locator("[data-sensor-state=not-judged]").waitFor();
  const recorded = JSON.parse(await readFile(join(ROOT, "tests/fixtures/format-1.json"), "utf8"));
  const shown = (await states(page)).map((row) => row.split(" ")[1]);
  assert.deepEqual(shown.sort(), recorded.map(([state]) => state).sort());
});
