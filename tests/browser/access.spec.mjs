import assert from "node:assert/strict";
import { test } from "node:test";
import { button, customise, faults, give, openSample, settled, useSite } from "./harness.mjs";

const site = useSite();

for (const colorScheme of ["light", "dark"]) {
  test(`axe-core finds no fault on any screen in the ${colorScheme} theme`, async (t) => {
    const page = await site.open(t, { colorScheme });
    const found = await faults(page, "welcome");
    await button(page, "Paste cells").click();
    found.push(...(await faults(page, "paste")));
    await page.keyboard.press("Escape");
    await openSample(page, "tailings-dam");
    await customise(page);
    await settled(page);
    await give(page, "empty.csv", "");
    await settled(page, "failed");
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      found.push(...(await faults(page, await tab.textContent())));
    }
    for (const screen of (await page.locator("header nav button").all()).slice(1)) {
      await screen.click();
      found.push(...(await faults(page, await screen.textContent())));
    }
    assert.deepEqual(found, []);
  });
}

test("the main job can be done by keyboard alone", async (t) => {
  const page = await site.open(t);
  const reach = async (name) => {
    const isFocused = (name) => (document.activeElement.labels?.[0] ?? document.activeElement).textContent.startsWith(name);
    for (let stops = 0; !(await page.evaluate(isFocused, name)); stops++) {
      assert.ok(stops < 80, `${name} cannot be reached`);
      await page.keyboard.press("Tab");
    }
  };
  await reach("Tailings dam");
  await page.keyboard.press("Enter");
  await settled(page);
  await reach("Expect");
  await page.keyboard.press("ArrowLeft");
  await settled(page);
  assert.match(await page.locator(".summary").textContent(), /is forecast to read/);
  await reach("Download CSV");
  await Promise.all([page.waitForEvent("download"), page.keyboard.press("Enter")]);
});
