import assert from "node:assert/strict";
import { test } from "node:test";
import { analyse, button, customise, field, predictions, settled, state, type, useSite } from "./harness.mjs";
import { dam, rowsOf } from "./readings.mjs";

const site = useSite();

/** Runs before the page does: keeps hold of its wasm memory. */
function exposeMemory() {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (...source) => {
    const made = await instantiate(...source);
    window.memory = made.instance.exports.memory;
    return made;
  };
}

/** Runs in the page: clicks Run so many times, each time waiting for the result. */
async function runMany(count) {
  const run = [...document.querySelectorAll("button")].find((button) => button.textContent === "Run");
  const tabs = document.querySelectorAll("[role=tab]");
  for (let done = 0; done < count; done++) {
    tabs[done % 4].click();
    run.click();
    do await new Promise((resolve) => setTimeout(resolve, 5));
    while (document.querySelector("main").dataset.state === "working");
  }
}

test("a hundred runs leave no more behind than twenty", async (t) => {
  const page = await site.open(t, { query: "?workers=1", prepare: (page) => page.addInitScript(exposeMemory) });
  await analyse(page, dam({ rows: 300 }));
  await field(page, "Expect").check();
  await field(page, "Method").selectOption("svm");
  await settled(page);
  const tools = await page.context().newCDPSession(page);
  const heldAfter = async (runs) => {
    await page.evaluate(runMany, runs);
    await settled(page);
    await tools.send("HeapProfiler.collectGarbage");
    await tools.send("HeapProfiler.collectGarbage");
    const { nodes, jsEventListeners: listeners } = await tools.send("Memory.getDOMCounters");
    const bytes = await page.evaluate("memory.buffer.byteLength");
    const workerBytes = await page.workers()[0].evaluate("wasm_bindgen.initSync().memory.buffer.byteLength");
    return { nodes, listeners, bytes, workerBytes };
  };
  const [early, late] = [await heldAfter(20), await heldAfter(80)];
  t.diagnostic(JSON.stringify({ early, late }));
  for (const [what, amount] of Object.entries(late)) assert.ok(amount <= 1.2 * early[what], `${what}: ${early[what]} → ${amount}`);
});

test("extreme settings end in finite numbers or a reason", async (t) => {
  const page = await site.open(t);
  await analyse(page, dam({ rows: 60 }));
  await customise(page);
  await type(page, "Population", "4");
  await type(page, "Iterations", "1");
  await field(page, "Kernel").selectOption({ label: "polynomial" });
  const extremes = [
    ["Polynomial degree", "10", "2"],
    ["C to", "1e9", "100"],
    ["C from", "1e9", "0.01"],
    ["Epsilon", "1e9", "0.01"],
    ["Epsilon", "0", "0.01"],
    ["Horizon", "10000", "6"],
    ["Lags", "100", "5"],
    ["Wavelet levels", "8", "0"],
    ["Test period", "1", ""],
    ["Seed", "4294967295", "0"],
  ];
  for (const [label, extreme, usual] of extremes) {
    await type(page, label, extreme);
    await page.locator("main:not([data-state=working])").waitFor();
    if ((await state(page)) === "done") {
      const isFinite = (row) => [row.predicted, row.lower, row.upper].every((cell) => Number.isFinite(parseFloat(cell)));
      assert.ok(rowsOf(await predictions(page)).every(isFinite), label);
    } else {
      assert.doesNotMatch(await page.getByRole("alert").textContent(), /unexpectedly/, label);
    }
    await type(page, label, usual);
  }
  await settled(page);
});

test("constant, tiny and huge readings are drawn on every tab", async (t) => {
  const page = await site.open(t);
  for (const value of [() => 14.62, (row) => 1886 + row * 1e-6, (row) => row * 1e13]) {
    await analyse(page, ["period,head_m", ...Array.from({ length: 30 }, (_, row) => `${row + 1},${value(row)}`)].join("\n"));
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      assert.doesNotMatch(await page.locator(".stage").innerText(), /NaN|\binf\b/);
    }
    await button(page, "Zoom to latest").click();
    await page.getByRole("img", { name: "Readings and prediction" }).press("End");
    assert.match(await page.locator(".readout").innerText(), /^33/);
  }
});
