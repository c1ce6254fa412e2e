import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, analyse, button, customise, field, give, openSample, predictions } from "./harness.mjs";
import { settled, state, type, useSite } from "./harness.mjs";
import { dam, rowsOf } from "./readings.mjs";

const site = useSite();
const tab = (page, name) => page.getByRole("tab", { name }).click();

test("a file gives a forecast with a band and a score, with no further click", async (t) => {
  const page = await site.open(t);
  assert.equal(await state(page), "empty");
  await analyse(page, dam({ blank: 40 }));
  assert.equal(await field(page, "Target").inputValue(), "crest_mm");
  assert.match(await page.locator(".summary").textContent(), /crest_mm is forecast to read .* 32 later readings/);
  const rows = rowsOf(await predictions(page));
  assert.deepEqual(Object.keys(rows[0]), ["time", "predicted", "lower", "upper"]);
  assert.deepEqual([rows.length, rows[0].time], [12, "2018-01-29T00:00:00"]);
  assert.ok(rows.every((row) => +row.lower < +row.predicted && +row.predicted < +row.upper));
});

test("the state turns to working as soon as Run is clicked", async (t) => {
  const page = await site.open(t);
  await openSample(page, "pit");
  const seen = await button(page, "Run").evaluate(async (run) => {
    run.click();
    await new Promise((resolve) => setTimeout(resolve));
    return document.querySelector("main").dataset.state;
  });
  assert.equal(seen, "working");
  await settled(page);
});

test("the page and the command line give the same digits for Auto and every preset", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "plumbline-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const [file, readings] = [join(folder, "dam.csv"), dam({ rows: 70, blank: 5 })];
  writeFileSync(file, readings);
  const page = await site.open(t);
  await analyse(page, readings);
  const questions = [
    ["Forecast", ["--horizon", "7"], ["auto", "aco-svr", "igwo-ksvr"]],
    ["Expect", ["--drivers", "reservoir_level_m,air_temp_c"], ["auto", "cpso-svr", "mgwo-svr", "bas-rf"]],
  ];
  for (const [question, flags, methods] of questions) {
    await field(page, question).check();
    for (const method of methods) {
      await field(page, "Method").selectOption(method);
      await settled(page);
      const command = [question.toLowerCase(), file, "--target", "crest_mm", "--method", method, ...flags];
      const printed = execFileSync(join(ROOT, "target/debug/plumbline"), command, { encoding: "utf8", stdio: "pipe" });
      assert.equal(await predictions(page), printed, `${question} by ${method}`);
    }
  }
});

test("each of the four optimisers tunes both learners, for both questions", async (t) => {
  const page = await site.open(t);
  await analyse(page, dam({ rows: 60 }));
  await customise(page);
  await type(page, "Population", "6");
  await type(page, "Iterations", "4");
  await tab(page, "Search");
  const optimisers = { aco: /ant colony/i, gwo: /grey wolf/i, pso: /particle swarm/i, bas: /beetle/i };
  for (const question of ["Forecast", "Expect"]) {
    await field(page, question).check();
    for (const [learner, parameter] of Object.entries({ SVR: /gamma/, "Random forest": /mtry/ })) {
      await field(page, "Learner").selectOption({ label: learner });
      for (const [optimiser, name] of Object.entries(optimisers)) {
        await field(page, "Optimiser").selectOption(optimiser);
        await settled(page);
        const account = await page.getByRole("tabpanel").textContent();
        assert.match(account, name);
        assert.match(account, parameter);
      }
    }
  }
});

test("a preset brings its question and drivers, and can be edited", async (t) => {
  const page = await site.open(t);
  await analyse(page, dam({ rows: 60, blank: 3 }));
  await field(page, "Method").selectOption("mgwo-svr");
  await settled(page);
  assert.ok((await field(page, "Expect").isChecked()) && (await field(page, "reservoir_level_m").isChecked()));
  const published = await predictions(page);
  await page.getByText("Settings", { exact: true }).click();
  await type(page, "C to", "0.02");
  await settled(page);
  assert.equal(await field(page, "Method").inputValue(), "mgwo-svr");
  await page.getByText(/reconstructed\. Edited\./).waitFor();
  assert.notEqual(await predictions(page), published);
});

test("the tabs give scores, contributions, denoising and the held-out readings", async (t) => {
  const page = await site.open(t);
  await analyse(page, dam());
  const shows = (text) => page.getByRole("tabpanel").getByText(text).first().waitFor();
  await tab(page, "Scores");
  await shows("Mean absolute error (mm)");
  await tab(page, "Drivers");
  await shows("Error by horizon");
  await field(page, "Expect").check();
  await shows("Response to reservoir_level_m");
  await tab(page, "Denoising");
  await shows(/SNR [\d.]+ dB and MSE [\d.]+ mm²/);
  await shows("Approximation A2");
  await type(page, "Levels shown", "8");
  await shows(/2304/);
  await page.getByRole("tab", { name: "Denoising" }).press("ArrowRight");
  await shows("Held-out readings");
  assert.equal(await page.locator("tbody tr").count(), 32);
});

test("a bad file gets its cause and cure, and the previous work stays", async (t) => {
  const page = await site.open(t);
  await analyse(page, dam({ rows: 40 }));
  const before = await predictions(page);
  const bad = [
    ["empty.csv", "", /empty/],
    ["photo.png", await page.screenshot(), /CSV/],
    ["words.csv", "date,remark\n2020-01-01,fine\n2020-01-02,wet\n", /reading|number/],
    ["short.csv", dam({ rows: 4 }), /4.* 10/],
  ];
  for (const [name, content, cause] of bad) {
    await give(page, name, content);
    await settled(page, "failed");
    assert.match(await page.getByRole("alert").textContent(), cause);
    assert.equal(await predictions(page), before);
  }
  await button(page, "Dismiss").click();
  await settled(page);
});

test("a setting that cannot work is explained, and the old result is not offered as its answer", async (t) => {
  const page = await site.open(t);
  await analyse(page, dam({ rows: 40 }));
  for (const typed of ["1e9", "-1", "2.5", "NaN", "ten"]) {
    await type(page, "Horizon", typed);
    await page.getByText("Not applied: enter a whole number from 1 to 10000.").waitFor();
  }
  await type(page, "Test period", "39");
  await settled(page, "failed");
  assert.match(await page.locator(".summary").textContent(), /No result for these settings/);
  assert.ok(await button(page, "Download CSV").isDisabled());
  await type(page, "Test period", "");
  await settled(page);
});

test("readings can be dropped or pasted anywhere, and their names stay text", async (t) => {
  const page = await site.open(t);
  const send = (kind, text) => {
    const data = new DataTransfer();
    const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
    if (kind === "drop") data.items.add(new File([text], "dam.csv"));
    else data.setData("text/plain", text);
    document.body.dispatchEvent(kind === "drop" ? new DragEvent(kind, options) : new ClipboardEvent(kind, options));
  };
  for (const [kind, name] of Object.entries({ drop: "<img src=x> mm", paste: "沉降量(mm)" })) {
    const text = dam({ rows: 30, name }).replaceAll(",", kind === "paste" ? "\t" : ",");
    await page.evaluate(`(${send})(${JSON.stringify(kind)}, ${JSON.stringify(text)})`);
    await settled(page);
    assert.ok((await page.locator(".summary").textContent()).startsWith(name));
    assert.equal(await page.locator("img").count(), 0);
  }
});

test("the page follows the browser's language and theme, and remembers a switch", async (t) => {
  const page = await site.open(t, { locale: "zh-CN", colorScheme: "dark" });
  const look = () => page.locator("html").evaluate((root) => [root.lang, root.dataset.theme]);
  await openSample(page, "pit");
  assert.deepEqual(await look(), ["zh-CN", "dark"]);
  assert.match(await page.locator(".summary").textContent(), /测值/);
  await button(page, "English").click();
  await button(page, "Dark theme").click();
  assert.match(await page.locator(".summary").textContent(), /later readings/);
  await page.reload();
  await page.locator("main").waitFor();
  assert.deepEqual(await look(), ["en", "light"]);
});

test("nothing can be saved from a result of earlier settings", async (t) => {
  const page = await site.open(t);
  await openSample(page, "pit");
  await page.getByRole("tab", { name: "Table" }).click();
  const savers = page.getByRole("button", { name: /CSV|PNG|SVG|Values|Excel|Report/, disabled: false });
  assert.ok((await savers.count()) > 6);
  await type(page, "Test period", "5000");
  await settled(page, "failed");
  assert.equal(await savers.count(), 0);
});
