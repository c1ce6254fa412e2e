// Playwright drives only its own patched Firefox, so the real one is driven through WebDriver.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { By, until } from "selenium-webdriver";
import { Driver, Options, ServiceBuilder } from "selenium-webdriver/firefox.js";
import { DIST, analyse, predictions, useSite } from "./harness.mjs";
import { dam } from "./readings.mjs";

const site = useSite();
const { FIREFOX, GECKODRIVER } = process.env;
const skip = !(FIREFOX && GECKODRIVER) && "Firefox or geckodriver is not installed";

for (const form of ["hosted", "single file"]) {
  test(`Firefox gives Chromium's digits, ${form}`, { skip }, async (t) => {
    const [folder, readings] = [mkdtempSync(join(tmpdir(), "plumbline-")), dam({ rows: 80 })];
    writeFileSync(join(folder, "dam.txt"), readings);
    const options = new Options().setBinary(FIREFOX).addArguments("-headless", "--width=1440", "--height=1400");
    options.setPreference("browser.download.folderList", 2).setPreference("browser.download.dir", folder);
    options.setPreference("intl.accept_languages", "en");
    const firefox = Driver.createSession(options, new ServiceBuilder(GECKODRIVER).build());
    t.after(() => firefox.quit().finally(() => rmSync(folder, { recursive: true })));
    const find = (locator) => firefox.wait(until.elementLocated(locator), 120_000);

    await firefox.get(form === "hosted" ? site.host.url : pathToFileURL(join(DIST, "plumbline.html")).href);
    await (await find(By.css("input[type=file]"))).sendKeys(join(folder, "dam.txt"));
    const main = await find(By.css("main[data-state=done], main[data-state=failed]"));
    assert.equal(await main.getAttribute("data-state"), "done", await main.getText());
    await (await find(By.xpath("//button[.='Download CSV']"))).click();
    const saved = () => readdirSync(folder).filter((name) => name.endsWith(".csv")).map((name) => readFileSync(join(folder, name)));
    const csv = await firefox.wait(() => saved().find((bytes) => bytes.length > 0), 30_000);
    const colours = await firefox.executeScript(() => {
      const canvas = document.querySelector("canvas");
      return new Set(new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size;
    });
    assert.ok(colours > 100, "the chart is drawn");

    const chromium = await site.open(t);
    await analyse(chromium, readings);
    assert.equal(new TextDecoder().decode(csv), await predictions(chromium));
  });
}
