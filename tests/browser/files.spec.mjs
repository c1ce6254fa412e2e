// Opening files, correcting the guesses about them, and cleaning.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { ROOT, button, field, give, predictions, settled, type, useSite } from "./harness.mjs";

const site = useSite();

const day = (index) => new Date(Date.UTC(2021, 0, 1 + index)).toISOString().slice(0, 10);
const creep = (index) => 10 + 0.5 * index + 0.2 * Math.sin(index * index);
const rows = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");
const daily = (header, value = creep) => `${header}\n${rows(60, (index) => `${day(index)},${value(index)}`)}`;

const panel = (page) => page.getByRole("dialog", { name: "How it was read" });
const editor = (page) => page.getByRole("group", { name: "Cleaning" });
const targets = (page) => field(page, "Target").locator("option").allTextContents();
const findings = (page) => page.locator(".findings tbody tr td:nth-child(3)").allTextContents();
const firstPrediction = async (page) => (await predictions(page)).split("\n")[1].split(",");

async function opened(t, name, content, expected) {
  const page = await site.open(t);
  await give(page, name, content);
  await settled(page, expected);
  return page;
}

async function press(page, within, name) {
  await button(within, name).click();
  await settled(page);
}

test("an ambiguous date order is asked about, and the answer can be changed later", async (t) => {
  const monthly = rows(24, (index) => `01/${(index % 12) + 1}/${2020 + Math.floor(index / 12)},${creep(index)}`);
  const page = await opened(t, "monthly.csv", `date,P1\n${monthly}`, "failed");
  assert.match(await page.getByRole("alert").textContent(), /order of day and month/);
  await press(page, page, "day first: 2020-02-01");
  assert.equal((await firstPrediction(page))[0], "2022-01-01T00:00:00");
  await button(page, "How it was read").click();
  await field(page, "Date order").selectOption({ label: "month first" });
  await panel(page).getByRole("cell", { name: "2021-01-12" }).waitFor();
});

test("a refused file can be looked into and mended", async (t) => {
  const yearless = rows(28, (index) => `2月${index + 1}日,${creep(index)}`);
  const page = await opened(t, "notes.csv", `日期,沉降\n${yearless}`, "failed");
  await button(page, "See the file").click();
  await panel(page).getByRole("cell", { name: "2月1日" }).waitFor();
  await field(page, "Time column").selectOption({ label: "none: count the rows" });
  await settled(page);
  await button(panel(page), "Close").click();
  assert.equal((await firstPrediction(page))[0], "29");
});

test("unreadable cells are announced and listed, and markup stays text", async (t) => {
  const markup = "<img src=x onerror=alert(1)>";
  const page = await opened(t, "typed.csv", daily(`date,${markup}`, (index) => (index === 2 ? markup : creep(index))));
  await button(page, "1 cell could not be read").click();
  assert.deepEqual(await panel(page).locator(".cells li").allTextContents(), [`“${markup}” (row 4, column B)`]);
  assert.deepEqual(await panel(page).locator("td.unread").allTextContents(), [markup]);
  assert.equal(await page.locator("img[src=x]").count(), 0);
});

test("a unit and a role can be corrected, and survive another reading of the file", async (t) => {
  const page = await opened(t, "plain.csv", daily("date,P1,H", (index) => `${creep(index)},${170 + (index % 7)}`));
  await button(page, "How it was read").click();
  await type(page, "Unit: P1", "cm");
  await field(page, "Measures: H").selectOption({ label: "water level" });
  await type(page, "First row of readings", "12");
  await panel(page).getByRole("cell", { name: "50", exact: true }).first().waitFor();
  await settled(page);
  assert.match(await page.locator(".summary").textContent(), / cm/);
  assert.equal(await field(page, "Measures: H").locator(":checked").textContent(), "water level");
});

test("files and sheets are joined by time, and can be taken out again", async (t) => {
  const page = await opened(t, "sensor.csv", daily("date,P1"));
  const buffer = await readFile(join(ROOT, "tests/fixtures/readings/survey.xlsx"));
  await page.locator("#add-readings").setInputFiles({ name: "survey.xlsx", mimeType: "application/zip", buffer });
  await settled(page);
  assert.deepEqual(await targets(page), ["P1", "G1 本次", "G1 累计", "G2 本次", "G2 累计"]);
  await page.getByRole("button", { name: /^Sheets not read: .*Level/i }).click();
  await press(page, page, "Join another sheet");
  assert.equal((await targets(page)).at(-1), "库水位(m)");
  await field(page, "File").selectOption("1");
  await press(page, page, "Remove this file");
  assert.deepEqual(await targets(page), ["P1", "库水位(m)"]);
});

test("a gross error is set aside and listed, and every edit can be undone", async (t) => {
  const page = await opened(t, "spike.csv", daily("date,P1", (index) => creep(index) + (index === 20 ? 30 : 0)));
  const first = await predictions(page);
  await page.getByRole("tab", { name: "Cleaning" }).click();
  assert.deepEqual(await findings(page), ["Gross error"]);
  await press(page, page.locator(".findings"), "Restore");
  assert.notEqual(await predictions(page), first);
  await type(page, "Fit up to", day(49));
  await settled(page);
  assert.equal((await firstPrediction(page))[0], `${day(50)}T00:00:00`);
  await press(page, page, "Undo");
  await press(page, page, "Undo");
  assert.equal(await predictions(page), first);
  assert.ok(await button(page, "Undo").isDisabled());
});

test("a clicked reading can be set aside, and the edit waits for its sensor", async (t) => {
  const page = await opened(t, "two.csv", daily("date,P1,P2", (index) => `${creep(index)},${creep(index + 5)}`));
  await page.locator(".hero canvas").click();
  assert.match(await editor(page).getByRole("status").textContent(), /^2021-0[12]-\d\d: [\d.]+$/);
  await press(page, editor(page), "Set aside");
  await page.getByRole("tab", { name: "Cleaning" }).click();
  for (const [target, expected] of [["P2", []], ["P1", ["Set aside by hand"]]]) {
    await field(page, "Target").selectOption(target);
    await settled(page);
    assert.deepEqual(await findings(page), expected);
  }
  await press(page, editor(page), "Restore");
  assert.deepEqual(await findings(page), []);
});

test("a jump is kept until the user calls it a new datum", async (t) => {
  const page = await opened(t, "reset.csv", daily("date,P1", (index) => creep(index) - (index >= 52 ? 35 : 0)));
  await page.getByRole("tab", { name: "Cleaning" }).click();
  assert.deepEqual(await findings(page), ["Jump"]);
  await press(page, page, "It is a new datum");
  assert.deepEqual(await findings(page), ["Datum reset"]);
  assert.ok(Math.abs(Number((await firstPrediction(page))[1]) - 5) < 0.6);
});
