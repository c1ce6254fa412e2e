import assert from "node:assert/strict";
import { test } from "node:test";
import { analyse, button, downloaded, useSite } from "./harness.mjs";
import { dam } from "./readings.mjs";

const site = useSite();
const figure = (page, title) => page.locator("figure", { has: page.getByRole("img", { name: title }) });
const HERO = "Readings and prediction";

/** The times in the table behind a chart. */
async function times(chart) {
  await button(chart, "Values").click();
  await chart.locator("tbody").waitFor();
  const listed = await chart.locator("tbody td:first-child").allTextContents();
  await button(chart, "Values").click();
  return listed;
}

test("hover and the arrow keys read out the file's own values", async (t) => {
  const page = await site.open(t);
  const readings = dam({ rows: 60 });
  await analyse(page, readings);
  const [hero, readout] = [page.getByRole("img", { name: HERO }), page.locator(".readout")];
  await hero.hover();
  const [, date, value] = (await readout.innerText()).match(/^(\S+)[^]*Readings\s+(\S+)/);
  assert.ok(readings.includes(`${date}T00:00:00,${(+value).toFixed(2)},`), `${date} ${value}`);
  await hero.press("Home");
  await hero.press("ArrowRight");
  assert.match(await readout.innerText(), /^2015-01-12/);
});

test("dragging zooms the readings and the residuals together", async (t) => {
  const page = await site.open(t);
  await analyse(page, dam({ rows: 80 }));
  const [hero, residuals] = [figure(page, HERO), figure(page, "Residuals")];
  const [all, box] = [await times(hero), await hero.locator("canvas").boundingBox()];
  await page.mouse.move(box.x + 0.4 * box.width, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + 0.6 * box.width, box.y + box.height / 2, { steps: 3 });
  await page.mouse.up();
  const some = await times(hero);
  assert.ok(some.length > 10 && some.length < 25, `${some.length} readings in view`);
  assert.deepEqual(await times(residuals), some);
  await hero.locator("canvas").dblclick();
  assert.deepEqual(await times(hero), all);
});

test("on a phone a chart is sharp, a tap reads it, and nothing runs off the side", async (t) => {
  const page = await site.open(t, { viewport: { width: 360, height: 740 }, deviceScaleFactor: 3, hasTouch: true });
  await analyse(page, dam({ rows: 60 }));
  const hero = page.getByRole("img", { name: HERO });
  assert.equal(await hero.evaluate((canvas) => canvas.width / canvas.clientWidth), 3);
  await hero.tap();
  await page.locator(".readout").waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("a chart saves as PNG and as SVG, in which a name stays text", async (t) => {
  const page = await site.open(t);
  await analyse(page, dam({ rows: 40, name: "<script>a&b</script> mm" }));
  const png = await downloaded(page, button(figure(page, HERO), "PNG"));
  assert.ok(png.toString("latin1", 1, 4) === "PNG" && png.readUInt32BE(16) >= 1800 && png.length > 20_000);
  const svg = String(await downloaded(page, button(figure(page, HERO), "SVG")));
  const [faults, words] = await page.evaluate((svg) => {
    const image = new DOMParser().parseFromString(svg, "image/svg+xml");
    return [image.querySelectorAll("script, parsererror").length, image.documentElement.textContent];
  }, svg);
  assert.ok(faults === 0 && words.includes("<script>a&b</script> mm"));
});
