// Measures how long the page's own thread is busy with two hundred sensors. It is a benchmark, not a test:
//   CHROMIUM=$(which chromium) node tests/browser/monitor-scale.mjs [METHOD]

import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { button, downloaded, give, host, launch, saved, settled, type } from "./harness.mjs";
import { HISTORY, addReadings, goTo, judged, readings } from "./monitor-site.mjs";

const names = Array.from({ length: 200 }, (_, index) => `P${index + 1}`);
const [server, browser] = await Promise.all([host(), launch()]);
const page = await browser.newPage({ serviceWorkers: "block" });
page.setDefaultTimeout(1_800_000);

/** Prints the processor time of the page's tasks, which other programs on the machine do not inflate. */
async function measure(name, step) {
  await browser.startTracing(page, { categories: ["toplevel", "__metadata"] });
  await step();
  await saved(page);
  const events = JSON.parse(await browser.stopTracing()).traceEvents;
  const thread = (event) => `${event.pid} ${event.tid}`;
  const main = new Set(events.filter((event) => event.args?.name === "CrRendererMain").map(thread));
  const tasks = events.filter((event) => event.name === "ThreadControllerImpl::RunTask" && main.has(thread(event)));
  const times = tasks.map((task) => (task.tdur ?? 0) / 1000);
  const [total, longest] = [times.reduce((a, b) => a + b, 0), times.reduce((a, b) => Math.max(a, b), 0)];
  console.log(`${name}: ${total.toFixed(0)} ms in all, longest task ${longest.toFixed(0)} ms`);
}

await page.goto(server.url);
await give(page, "dam.csv", readings(0, HISTORY, names));
await settled(page);
await goTo(page, "Monitor");
await page.getByLabel("Method for all").selectOption(process.argv[2] ?? "hst");
await measure("Fit all and autosave", async () => {
  await button(page, "Fit 200 sensors").click();
  await judged(page);
});
await measure("Add a week", async () => {
  await addReadings(page, readings(HISTORY, HISTORY + 7, names));
  await judged(page);
});
const openSensor = () => page.locator(".sensors tbody button").first().click();
await measure("Open a sensor and set a limit", async () => {
  await openSensor();
  await type(page, "Warning upper (m)", "1");
});
await measure("Back to the list", () => button(page, "← All sensors").click());
// Opened from disk: Playwright would unpack a buffer on the page's own thread.
const project = join(await mkdtemp(join(tmpdir(), "plumbline-")), "dam.plumbline");
await writeFile(project, await downloaded(page, button(page, "Save")));
await openSensor();
await measure("Open the project", async () => {
  await page.locator("input[type=file]").first().setInputFiles(project);
  await judged(page);
});
await measure("Report", async () => {
  await button(page, "Report").click();
  await page.locator(".report .primary:enabled").waitFor();
});
await browser.close();
server.close();
await rm(dirname(project), { recursive: true });
