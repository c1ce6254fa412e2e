// The finished product on long records: the page as a user drives it, and the command line.

import { execFileSync } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DIST, ROOT, button, field, host, openSample, settled } from "../tests/browser/harness.mjs";
import { dam } from "../tests/browser/readings.mjs";
import { count, judged, quantile, row, table, time } from "./report.mjs";

const HOUR = 3_600_000;
const SIZES = [1000, 10_000, 100_000];
const METHODS = { Forecast: ["auto", "aco-svr", "igwo-ksvr"], Expect: ["auto", "cpso-svr", "mgwo-svr", "bas-rf"] };
const PAPERS = Object.values(METHODS).flatMap((methods) => methods.slice(1));
/** Tenfold readings may take about tenfold time and memory. */
const MOST_GROWTH = 12;

/** Writes a record of three to twelve years, so that each size has seasons to learn. */
async function record(rows) {
  const file = join(ROOT, `target/bench/dam-${rows}.csv`);
  await writeFile(file, dam({ rows, step: Math.min(14 * 24 * HOUR, (100_000 * HOUR) / rows) }));
  return file;
}

async function timed(action) {
  const started = performance.now();
  await action();
  return (performance.now() - started) / 1000;
}

async function withPage(browser, url, use) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
  page.setDefaultTimeout(600_000);
  try {
    await page.goto(url);
    await page.locator("main").waitFor();
    return await use(page);
  } finally {
    await page.context().close();
  }
}

/** Does something in the tab, and returns the seconds until `main` is no longer working, by the tab's own clock. */
async function work(page, action) {
  await page.evaluate(() => {
    const main = document.querySelector("main");
    globalThis.spell = new Promise((resolve) => {
      let started;
      const observer = new MutationObserver(() => {
        started ??= performance.now();
        if (main.dataset.state === "working") return;
        observer.disconnect();
        requestAnimationFrame(() => resolve((performance.now() - started) / 1000));
      });
      observer.observe(main, { attributeFilter: ["data-state"] });
    });
  });
  await action();
  const seconds = await page.evaluate(() => globalThis.spell);
  await settled(page);
  return seconds;
}

/** Gives the page a file, and returns the seconds until it has been read. Then waits for the first result. */
async function open(page, file) {
  const seconds = await timed(async () => {
    await page.locator("input[type=file]").first().setInputFiles(file);
    await page.waitForFunction(() => document.querySelector("option[value=crest_mm]"));
  });
  await settled(page);
  return seconds;
}

/** The median seconds per frame while the main chart is zoomed in and out. */
async function zoom(page) {
  const frames = await page
    .locator("figure canvas")
    .first()
    .evaluate(async (canvas) => {
      const { x, y, width, height } = canvas.getBoundingClientRect();
      const place = { clientX: x + width / 2, clientY: y + height / 2, ctrlKey: true, bubbles: true, cancelable: true };
      const frames = [];
      for (let step = 0, last = await new Promise(requestAnimationFrame); step < 40; step++) {
        canvas.dispatchEvent(new WheelEvent("wheel", { ...place, deltaY: step < 20 ? -8 : 8 }));
        const now = await new Promise(requestAnimationFrame);
        frames.push((now - last) / 1000);
        last = now;
      }
      return frames;
    });
  return quantile(frames, 0.5);
}

/** The most memory, in MB, that the open tab's process has held, workers included. Only Linux tells. */
async function peakMemory(browser) {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const peak = async ({ id }) =>
    (await readFile(`/proc/${id}/status`, "utf8").catch(() => "")).match(/VmHWM:\s*(\d+)/)?.[1] ?? 0;
  return Math.max(...(await Promise.all(processInfo.filter(({ type }) => type === "renderer").map(peak)))) / 1024;
}

/** Prints one row for each figure, with its growth over the last tenfold step. */
function growthTable(title, results) {
  table(title, "Readings", ...SIZES.map(count), "Growth, last step");
  for (const name of Object.keys(results[0])) {
    const figures = results.map((result) => result[name]);
    const growth = figures.at(-1) / figures.at(-2);
    const show = name === "Peak memory" ? (size) => judged(name, `${count(size)} MB`, size < 1000) : time;
    if (figures[0])
      row(name, ...figures.map(show), judged(`${title}, ${name}`, growth.toFixed(1), growth <= MOST_GROWTH));
  }
}

export async function thePage(browser) {
  const [site, results] = [await host(), []];
  for (const rows of SIZES) {
    const file = await record(rows);
    await withPage(browser, site.url, async (page) => {
      const result = { "Reading the file": await open(page, file) };
      for (const [question, methods] of Object.entries(METHODS)) {
        await field(page, question).check();
        for (const method of methods) {
          // Choosing a method runs it. Where it is already chosen, Run does.
          const isChosen = (await field(page, "Method").inputValue()) === method;
          await settled(page);
          const start = () => (isChosen ? button(page, "Run").click() : field(page, "Method").selectOption(method));
          result[`${question}, ${method}`] = await work(page, start);
        }
      }
      results.push({ ...result, "A frame while zooming": await zoom(page), "Peak memory": await peakMemory(browser) });
    });
  }
  growthTable("The page", results);
  site.close();
}

export async function theCommandLine() {
  const results = [];
  for (const rows of SIZES) {
    const file = await record(rows);
    const run = (verb, ...flags) =>
      timed(() => execFileSync(join(ROOT, "target/release/plumbline"), [verb, file, ...flags], { stdio: "ignore" }));
    const result = { "Reading the file": await run("inspect") };
    for (const [question, methods] of Object.entries(METHODS)) {
      const drivers = question === "Expect" ? ["--drivers", "reservoir_level_m,air_temp_c"] : [];
      for (const method of methods) {
        result[`${question}, ${method}`] = await run(
          question.toLowerCase(),
          "--target",
          "crest_mm",
          "--method",
          method,
          ...drivers,
        );
      }
    }
    results.push(result);
  }
  growthTable("The command line", results);
}

export async function comparisons(browser) {
  const [site, results] = [await host(), []];
  for (const rows of [100, 1000]) {
    const [file, seconds] = [await record(rows), []];
    await withPage(browser, site.url, async (page) => {
      await open(page, file);
      await button(page, "Compare").click();
      for (const paper of PAPERS)
        seconds.push(await work(page, () => field(page, "A paper's line-up").selectOption(paper)));
    });
    results.push(seconds);
  }
  table("A paper's whole line-up on the Compare screen", "Line-up", "100 readings", "1,000 readings");
  PAPERS.forEach((paper, index) => row(paper, ...results.map((seconds) => time(seconds[index]))));
  site.close();
}

export async function extremes(browser) {
  table("The first load and a million readings", "Figure", "Measured", "Target");
  const sizes = new Map();
  const site = await host(DIST, (name, bytes) => sizes.set(name, gzipSync(bytes, { level: 9 }).length) && bytes);
  await withPage(browser, site.url, (page) => openSample(page, "slope"));
  const total = [...sizes.values()].reduce((sum, size) => sum + size);
  row(
    "Fetched up to the first result, gzipped",
    judged("First load", `${count(total / 1000)} kB`, total <= 1e6),
    "1,000 kB",
  );
  const file = await record(1_000_000);
  await withPage(browser, site.url, async (page) => {
    row("From a file of a million readings to its forecast", time(await timed(() => open(page, file))), "");
    const frame = await zoom(page);
    row("A frame while zooming them", judged("Zooming a million readings", time(frame), frame <= 0.04), "40 ms");
    row("Peak memory", `${count(await peakMemory(browser))} MB`, "");
  });
  site.close();
}
