// A simulated dam's files, and the steps of the weekly routine.

import { button, give, settled } from "./harness.mjs";

const DAY = 86_400_000;
/** Days in the first file. A week more ends today, so that nothing is stale. */
export const HISTORY = 425;
export const date = (day) => new Date(Date.now() + (day - HISTORY - 6) * DAY).toISOString().slice(0, 10);

/** Daily readings of piezometers and the reservoir. `added(name, day)` is added to a reading. */
export function readings(from, to, names = ["P1", "P2", "P3"], added = () => 0) {
  const rows = [["date", ...names.map((name) => `"${name} (m)"`), "Reservoir level (m)"].join()];
  for (let day = from; day < to; day++) {
    const level = 100 + 5 * Math.sin(day / 17) + 2 * Math.sin(day / 5);
    const noise = (k) => (day < HISTORY ? 0.06 : 0.01) * Math.sin(day * day * 1.7 + k);
    const heads = names.map((name, k) => (0.3 + 0.1 * (k % 5)) * level + noise(k) + added(name, day));
    rows.push([date(day), ...[...heads, level].map((value) => value.toFixed(3))].join());
  }
  return rows.join("\n");
}

export const goTo = (page, screen) => page.getByRole("navigation").getByRole("button", { name: screen }).click();
export const judged = (page) => page.locator(".monitor[aria-busy=false] .sensors").waitFor();

/** Each row as "name state", in the page's order. */
export async function states(page) {
  await judged(page);
  const rows = page.locator(".monitor .sensors tbody tr");
  return rows.evaluateAll((all) => all.map((row) => `${row.cells[1].textContent.split(" ")[0]} ${row.dataset.sensorState}`));
}

export const table = (page) => page.locator(".monitor .sensors").innerText();

/** Opens the history and fits every sensor, by regression unless another method is named. */
export async function fitAll(page, { names, method } = {}) {
  await give(page, "dam.csv", readings(0, HISTORY, names));
  await settled(page);
  await fitOpenFile(page, method);
}

export async function fitOpenFile(page, method = "hst") {
  await goTo(page, "Monitor");
  await page.getByLabel("Method for all").selectOption(method);
  await page.getByRole("button", { name: /^Fit \d+ sensors/ }).click();
  await judged(page);
}

export async function addReadings(page, content) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Add readings").click()]);
  await chooser.setFiles({ name: "week.csv", mimeType: "text/csv", buffer: Buffer.from(content) });
  await page.locator(".notices .message", { hasText: /Added|no newer|Nothing was added/ }).waitFor();
}
