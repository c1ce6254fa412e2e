// Steps on the Learn screen.

import { button, field } from "./harness.mjs";

/** Waits until the picture has caught up with the controls. */
export async function drawn(page) {
  await page.locator(".live").first().waitFor();
  await page.waitForFunction(() => !document.querySelector(".live[aria-busy=true]"));
}

export async function openLesson(page, name) {
  await button(page, "Learn").click();
  await page.getByRole("button", { name }).click();
  await drawn(page);
}

export async function slide(page, label, key) {
  await field(page, label).press(key);
  await drawn(page);
}

/** The large numbers above the picture. */
export async function figures(page) {
  await drawn(page);
  return (await page.locator(".figures b").allTextContents()).map(parseFloat);
}
