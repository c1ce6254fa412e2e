// The Monitor screen and the report.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, downloaded, field, give, openSample, saved, settled, type, useSite } from "./harness.mjs";
import { HISTORY, addReadings, date, fitAll, fitOpenFile, goTo, judged, readings, states, table } from "./monitor-site.mjs";

const site = useSite();
const week = (added, names) => readings(HISTORY, HISTORY + 7, names, added);
const spike = (name, day) => (name === "P3" && day === HISTORY + 2 ? 1 : 0);
const pages = (pdf) => pdf.toString("latin1").match(/\/Type \/Page\b/g).length;

test("the whole week: fit all, save, reopen afresh, add readings, see the fault first, print", async (t) => {
  const monday = await site.open(t);
  await fitAll(monday, { method: "auto" });
  const before = await table(monday);
  const project = await downloaded(monday, button(monday, "Save"));

  const page = await site.open(t);
  await give(page, "dam.plumbline", project);
  await judged(page);
  assert.equal(await table(page), before);
  await addReadings(page, week(spike));
  const [first, ...rest] = await states(page);
  assert.equal(first, "P3 alarm");
  assert.deepEqual(rest.sort(), ["P1 within-limits", "P2 within-limits"]);

  assert.equal((await downloaded(page, button(page, "Excel"))).subarray(0, 2).toString(), "PK");
  await button(page, "Report").click();
  await page.evaluate(() => (window.print = () => (document.title = "printed")));
  await button(page, "Print or save as PDF").click();
  assert.equal(await page.title(), "printed");
  const report = await page.locator(".report article").innerText();
  for (const part of [/\b[0-9a-f]{64}\b/, /Seed/, /Plumbline \d/, /HST regression/, /Checks/, /Cleaning log/]) {
    assert.match(report, part);
  }
  assert.doesNotMatch(report, /\bsafe/i);
  assert.equal(pages(await page.pdf()), 4);
});

test("an alarm stands until it is acknowledged, and refitting it asks first", async (t) => {
  const page = await site.open(t);
  await fitAll(page);
  await addReadings(page, week(spike));
  await button(page, "P3 (m)").click();
  const asked = [];
  page.on("dialog", (dialog) => asked.push(dialog.message()) && dialog.dismiss());
  await button(page, "Refit").click();
  assert.match(asked[0], /In alarm: P3/);
  await button(page, "Acknowledge").click();
  await button(page, "← All sensors").click();
  assert.ok((await states(page)).includes("P3 within-limits"));
});

test("a changed old reading and a sensor left out are pointed out, and the file can be taken back", async (t) => {
  const page = await site.open(t);
  await fitAll(page);
  const before = await table(page);
  const changed = (name, day) => (name === "P1" && day === HISTORY - 3 ? 0.5 : 0);
  await addReadings(page, readings(HISTORY - 5, HISTORY + 7, ["P1", "P2"], changed));
  assert.match(await page.locator(".notices").innerText(), /changes 1 reading .*P1 \(m\) at .*No new reading for P3/);
  assert.equal((await states(page))[0], "P3 stale");
  await button(page, "Undo").click();
  await judged(page);
  assert.equal(await table(page), before);
  await addReadings(page, "date,Other\n2020-01-20,1\n2020-01-21,2\n");
  assert.match(await page.getByRole("alert").innerText(), /Nothing was added/);
  assert.equal(await table(page), before);
});

test("staleness follows the as-of date", async (t) => {
  const page = await site.open(t);
  await fitAll(page);
  assert.ok((await states(page)).every((row) => row.endsWith(" stale")));
  await field(page, "As of").fill(date(HISTORY));
  await page.locator("[data-sensor-state=no-new-readings]").first().waitFor();
});

test("a limit changes the state, and a typed or pasted plan says when it would be reached", async (t) => {
  const page = await site.open(t);
  await fitAll(page);
  await addReadings(page, week());
  await button(page, "P1 (m)").click();
  await type(page, "Warning upper (m)", "20");
  await page.getByText("Reached the upper warning limit of 20 m").waitFor();
  await type(page, "Alarm lower (m)", "29");
  await page.getByRole("tab", { name: "What if" }).click();
  await field(page, "When").fill(date(HISTORY + 40));
  await type(page, "Reservoir level (m)", "95");
  await page.getByText(/Under this plan, P1 \(m\) should read 28\.[45]/).waitFor();
  await page.getByText(/The forecast reaches the lower alarm limit of 29 m on/).waitFor();
  await page.getByText("Paste a plan").click();
  await page
    .getByLabel(/^Cells from/)
    .fill(`date\tReservoir level (m)\n${date(HISTORY + 20)}\t99\n${date(HISTORY + 50)}\t80`);
  await button(page, "Use this plan").click();
  await page.getByText(/Reservoir level \(m\) goes outside the range/).waitFor();
  await button(page, "Report").click();
  await page.locator(".report .page").getByText(/The forecast reaches the lower alarm limit of 29 m on/).waitFor();
});

test("a name that looks like markup stays text in the list and the report", async (t) => {
  const name = "<img src=x><b>P</b>";
  const page = await site.open(t);
  await fitAll(page, { names: [name, "P2"] });
  await button(page, "Report").click();
  await page.locator(".report .page").nth(1).waitFor();
  assert.equal(await page.locator(".report img, .report b, .sensors img, .sensors b").count(), 0);
  assert.ok((await page.locator(".report .page svg").allTextContents()).join().includes(name));
});

test("one result has a report and a workbook of its own", async (t) => {
  const page = await site.open(t);
  await openSample(page, "pit");
  assert.equal((await downloaded(page, button(page, "Excel"))).subarray(0, 2).toString(), "PK");
  const summary = await page.locator(".summary").innerText();
  await button(page, "Report").click();
  const report = await page.locator(".report article").innerText();
  assert.ok(report.includes(summary));
  assert.match(report, /Gross error/);
  assert.ok(pages(await page.pdf()) <= 3);
});

test("next week's file is read with the first one's corrections, after a reload too, and its doubts are shown", async (t) => {
  const page = await site.open(t);
  await give(page, "dam.csv", readings(0, HISTORY));
  await settled(page);
  await button(page, "How it was read").click();
  await type(page, "Code for no reading", "0");
  await settled(page);
  await button(page, "Close").click();
  await fitOpenFile(page);
  await saved(page);
  await page.reload();
  await judged(page);
  const rows = week().split("\n");
  rows[2] = rows[2].replace(/,[^,]*/, ",0");
  rows[3] = rows[3].replace(/,[^,]*/, ",about 30");
  await addReadings(page, rows.join("\n"));
  assert.ok((await states(page)).every((row) => row.endsWith(" within-limits")));
  assert.match(await page.locator(".notices").innerText(), /week.csv: 1 cell could not be read: “about 30”/);
});

test("a second sheet of known headings is a question, and the answer reads it", async (t) => {
  const page = await site.open(t);
  await fitAll(page);
  const sheet = (text) => `<table>${text.split("\n").map((row) => `<tr><td>${row.replaceAll('"', "").replaceAll(",", "</td><td>")}</td></tr>`).join("")}</table>`;
  const [early, late] = [readings(HISTORY, HISTORY + 2), readings(HISTORY + 2, HISTORY + 7, undefined, spike)];
  const buffer = Buffer.from(`<html>${sheet(early)}${sheet(late)}</html>`);
  await page.locator("#new-readings").setInputFiles({ name: "week.xls", mimeType: "text/html", buffer });
  await page.getByRole("alert").filter({ hasText: "Choose the sheets" }).getByRole("button").first().click();
  await page.getByText("Added 28 readings").waitFor();
  assert.equal((await states(page))[0], "P3 alarm");
});

test("each sensor's edits survive a reload, and its model is fitted with them", async (t) => {
  const page = await site.open(t);
  await give(page, "dam.csv", readings(0, HISTORY));
  await settled(page);
  await page.getByRole("tab", { name: "Cleaning" }).click();
  await type(page, "Fit up to", date(300));
  await field(page, "Target").selectOption("P2 (m)");
  await settled(page);
  await saved(page);
  await page.reload();
  await field(page, "Target").waitFor();
  await fitOpenFile(page);
  await button(page, "Report").click();
  const models = page.locator(".report .listing", { hasText: "Fitted until" }).locator("tbody tr");
  const until = await models.evaluateAll((rows) => rows.map((row) => `${row.cells[0].innerText} ${row.cells[2].innerText}`));
  assert.deepEqual(until.sort(), [`P1 (m) ${date(300)}`, ...["P2", "P3"].map((name) => `${name} (m) ${date(HISTORY - 1)}`)]);
});

test("a refit that fails leaves the working models in place", async (t) => {
  const page = await site.open(t);
  await fitAll(page);
  const before = await table(page);
  await button(page, "Fit sensors").click();
  await button(page, "All sensors").click();
  await field(page, "Fit on readings until").fill(date(3));
  await button(page, "Fit 3 sensors").click();
  await page.getByText("the earlier model stays").waitFor();
  await judged(page);
  assert.equal(await table(page), before);
});

test("a new role leaves the frozen models behind in their own project", async (t) => {
  const page = await site.open(t);
  await fitAll(page);
  await goTo(page, "Analyse");
  await button(page, "How it was read").click();
  await field(page, "Measures: Reservoir level (m)").selectOption({ index: 3 });
  await page.getByText("kept under Projects").waitFor();
  await button(page, "Close").click();
  await goTo(page, "Monitor");
  await button(page, "Fit 3 sensors").waitFor();
});
