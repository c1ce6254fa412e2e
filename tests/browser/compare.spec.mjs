// The Compare screen.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, downloaded, field, openSample, settled, state, type, useSite } from "./harness.mjs";

const site = useSite();

async function openCompare(t, sample) {
  const page = await site.open(t);
  await openSample(page, sample);
  await button(page, "Compare").click();
  return page;
}

const ranked = (page) => page.locator(".leaderboard tbody td:first-child").allTextContents();

const LINE_UPS = [
  ["aco-svr", ["ACO-SVR", "ACO-SVR (levels as published)", "GA-SVR", "Plain SVR", "Last value (baseline)"]],
  ["igwo-ksvr", ["PSO-SVR (denoised)", "HGWO-SVR (poly × Cauchy, denoised)"]],
  ["cpso-svr", ["CPSO-SVR", "PSO-SVR", "Random-SVR", "HST regression (baseline)"]],
  ["mgwo-svr", ["MGWO-SVR (same-day drivers)", "Grey neural network (same-day drivers)"]],
  ["bas-rf", ["BAS-RF", "Grid-RF", "BP network", "PSO-LSSVM"]],
];

test("each paper's line-up runs at one choice, with the baseline in its leaderboard", async (t) => {
  const page = await openCompare(t, "pit");
  await type(page, "Evaluations", "40");
  for (const [paper, names] of LINE_UPS) {
    await field(page, "A paper's line-up").selectOption(paper);
    await settled(page);
    const rows = await ranked(page);
    assert.deepEqual(names.filter((name) => !rows.includes(name)), [], rows.join("; "));
    assert.match(await page.locator(".leaderboard .summary").textContent(), /has the least error.*noise/);
  }
});

test("chosen methods are ranked, and their tables and charts export", async (t) => {
  const page = await openCompare(t, "pit");
  assert.ok(await button(page, "Run").isDisabled());
  await field(page, "GM(1,1)").check();
  await field(page, "GWO-SVR").check();
  await button(page, "Run").click();
  await settled(page);
  assert.deepEqual((await ranked(page)).toSorted(), ["GM(1,1)", "GWO-SVR", "Last value (baseline)"]);

  const csv = (await downloaded(page, button(page.locator(".leaderboard"), "CSV"))).toString();
  assert.match(csv, /\nGWO-SVR,.*,600,/);
  for (const name of ["Predictions", "Residuals", "Convergence"]) {
    await page.getByRole("tab", { name }).click();
    assert.match((await downloaded(page, button(page, "SVG"))).toString(), /<svg.*GWO-SVR/s);
  }
  assert.equal((await downloaded(page, button(page, "PNG"))).toString("latin1", 1, 4), "PNG");
  await page.getByRole("tab", { name: "Errors by reading" }).click();
  assert.equal(await page.getByRole("tabpanel").locator("tbody tr").count(), 19);

  await type(page, "Seeds", "4");
  assert.match(await page.locator(".leaderboard .summary").textContent(), /earlier settings/);
});

test("a method that cannot apply says why", async (t) => {
  const page = await openCompare(t, "pit");
  await page.getByText("Question, drivers and first seed").click();
  await type(page, "Test period", "70");
  await page.getByRole("button", { name: "IGWO-KSVR" }).click();
  await page.getByText("Too few readings for 2 wavelet levels").waitFor();
});

test("the benchmark functions run with no readings, and a long run can be cancelled", async (t) => {
  const page = await site.open(t);
  await button(page, "Compare").click();
  await page.getByRole("radio", { name: "Optimisers" }).check();
  await button(page, "Run").click();
  assert.equal(await state(page), "working");
  await button(page, "Cancel").click();
  await settled(page, "empty");

  await type(page, "Runs", "2");
  await type(page, "Evaluations", "300");
  await button(page, "Run").click();
  await settled(page, "empty");
  assert.equal(await page.locator("tbody tr").count(), 12);
  assert.ok((await page.locator("thead th").allTextContents()).includes("IGWO deviation"));
});
