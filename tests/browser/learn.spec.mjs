import assert from "node:assert/strict";
import { test } from "node:test";
import { analyse, button, faults, field, useSite } from "./harness.mjs";
import { drawn, figures, openLesson, slide } from "./lessons.mjs";
import { dam } from "./readings.mjs";

const site = useSite();
const calm = { reducedMotion: "reduce" };

const count = (page) => page.locator(".player span").textContent();
const reaches = (page, evaluations) => page.getByText(`${evaluations} of 300 evaluations`, { exact: true }).waitFor();
const bodies = (page) => page.locator(".ground .body").first().getAttribute("d");
const choose = (page, name) => page.getByRole("radio", { name }).check();

test("SVR by hand follows the keyboard, and the closest fit is worse next year", async (t) => {
  const page = await site.open(t);
  await openLesson(page, "SVR by hand");
  const [supports, , nextYear] = await figures(page);
  await slide(page, "epsilon", "End");
  assert.ok((await figures(page))[0] < supports);
  await slide(page, "epsilon", "Home");
  await slide(page, "C", "End");
  await slide(page, "gamma", "End");
  const memorised = await figures(page);
  assert.ok(memorised[0] === 40 && memorised[1] < 0.02 && memorised[2] > nextYear, `${memorised}`);

  await button(page, "Values").click();
  assert.ok((await page.locator("tbody tr").count()) >= 40);
  assert.ok(await page.getByText("It falls, and then grows.").isHidden());
  await page.getByText("Show the answer").click();
  assert.ok(await page.getByText("It falls, and then grows.").isVisible());
});

test("the wolves step, play and pause beside their rule", async (t) => {
  const page = await site.open(t, calm);
  await openLesson(page, "Watch the search");
  await reaches(page, 12);
  const start = await bodies(page);
  assert.equal(start.match(/M/g).length, 12);
  assert.equal(await page.locator(".ground .leader:visible").count(), 3);
  await button(page, "Step").click();
  await reaches(page, 24);
  assert.notEqual(await bodies(page), start);

  await button(page, "Play").click();
  await page.getByText(/^[4-9]\d of 300/).waitFor();
  await button(page, "Pause").click();
  const paused = await count(page);
  await page.waitForTimeout(400);
  assert.equal(await count(page), paused);
  await button(page, "Rewind").click();
  await reaches(page, 12);
  assert.equal(await bodies(page), start);

  assert.doesNotMatch(await page.locator(".rule").textContent(), /†/);
  await field(page, "Use the papers' improved rules").check();
  await page.locator(".rule").getByText("† Reconstructed").waitFor();
});

test("in the race five searches spend equal evaluations, and the best finds the map's lowest ground", async (t) => {
  const page = await site.open(t, calm);
  await openLesson(page, "Watch the search");
  await choose(page, "Race");
  await slide(page, "Evaluations", "End");
  await reaches(page, 300);
  const tried = await page.locator(".ground .tried").evaluateAll((all) => all.map((path) => path.getAttribute("d")));
  assert.deepEqual(tried.map((path) => path.match(/M/g).length), [300, 300, 300, 300, 300]);
  await button(page, "The map's values").click();
  const [lowest, ...found] = (await page.locator("tbody td:last-child").allTextContents()).map(Number);
  assert.ok(found.length === 5 && Math.abs(Math.min(...found) / lowest - 1) < 0.1, `${lowest}: ${found}`);
});

test("the search runs on a benchmark function, and on the user's own readings", async (t) => {
  const page = await site.open(t, calm);
  await openLesson(page, "Watch the search");
  const maps = new Set();
  const note = async () => {
    await drawn(page);
    maps.add(await page.locator(".contour").last().getAttribute("d"));
  };
  await note();
  await field(page, "Landscape").selectOption({ label: "Rastrigin: many pits" });
  await note();
  await field(page, "Landscape").selectOption({ label: "My own readings" });
  await page.getByText("Open a file of readings").waitFor();
  await analyse(page, dam({ rows: 60 }));
  await note();
  assert.equal(maps.size, 3);
});

test("each trick's flattering error stands beside a larger honest one", async (t) => {
  const page = await site.open(t);
  await openLesson(page, "Fool yourself");
  for (const trick of ["Shuffle time", "Denoise first", "Fit raw levels", "Tune on the test"]) {
    await choose(page, trick);
    const [flattering, honest, lastValue] = await figures(page);
    assert.ok(flattering < honest && flattering < lastValue, `${trick}: ${[flattering, honest, lastValue]}`);
  }
  await slide(page, "Settings tried", "Home");
  const [flattering, honest] = await figures(page);
  assert.equal(flattering, honest);
});

test("a dam's movement splits in three, and hidden creep goes to ageing", async (t) => {
  const page = await site.open(t);
  await openLesson(page, "Read a dam");
  const sizes = async () => {
    await drawn(page);
    return (await page.locator(".picture .title").allTextContents()).map((title) => Number(/([\d.]+) mm/.exec(title)[1]));
  };
  const [unexplained, water, temperature, ageing] = await sizes();
  assert.ok(unexplained < 1 && water > 2 * ageing && temperature > 2 * ageing);
  await field(page, "Water").uncheck();
  assert.ok((await sizes())[0] > 3 * unexplained);
  await slide(page, "Hidden creep", "End");
  assert.ok((await sizes())[3] > ageing + 4);
});

for (const [colorScheme, locale] of [["light", "en"], ["dark", "zh-CN"]]) {
  test(`every lesson fits a phone and passes axe-core, ${colorScheme} in ${locale}`, async (t) => {
    const page = await site.open(t, { colorScheme, locale, viewport: { width: 360, height: 740 }, ...calm });
    await page.locator("header nav button").last().click();
    const found = [];
    for (const lesson of await page.locator(".learn > nav button").all()) {
      await lesson.click();
      await drawn(page);
      await page.locator(".question summary").click();
      const name = await lesson.textContent();
      found.push(...(await faults(page, name)));
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
    }
    assert.deepEqual(found, []);
  });
}
