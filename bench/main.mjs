// The speed benchmark. It prints Markdown, and fails if a target is missed. `./dev bench` builds what it needs.
//
// usage: node bench/main.mjs WORKLOADS.json PART…

import { readFile } from "node:fs/promises";
import { cpus } from "node:os";
import { launch } from "../tests/browser/harness.mjs";
import { comparisons, extremes, theCommandLine, thePage } from "./product.mjs";
import { misses } from "./report.mjs";
import { againstPeers, everyLearner, twoWorkers } from "./solvers.mjs";

const [file, ...chosen] = process.argv.slice(2);
const [workloads, browser] = [JSON.parse(await readFile(file, "utf8")), await launch()];
const long = workloads.svr_3000;
const PARTS = {
  peers: () => againstPeers(browser, workloads),
  workers: () => long && twoWorkers(browser, long),
  learners: () => long && everyLearner(browser, long),
  page: () => thePage(browser),
  command: theCommandLine,
  compare: () => comparisons(browser),
  extremes: () => extremes(browser),
};

console.log(`Chromium ${browser.version()} on ${cpus().length} cores of ${cpus()[0].model.trim()}.`);
try {
  for (const part of chosen) await PARTS[part]();
} finally {
  await browser.close();
}
if (misses.length) console.error(`\nMissed:\n${misses.join("\n")}`);
process.exit(misses.length ? 1 : 0);
