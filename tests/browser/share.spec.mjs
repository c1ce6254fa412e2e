import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { analyse, button, faults, field, give, openSample, predictions, saved, settled, state, useSite } from "./harness.mjs";
import { figures, openLesson, slide } from "./lessons.mjs";
import { dam } from "./readings.mjs";

const site = useSite();
const READINGS = dam({ rows: 60 });

async function share(page, { withReadings = false } = {}) {
  await button(page, "Share").click();
  if (withReadings) await field(page, "Put the readings in the link").check();
  await button(page, "Copy link").click();
  const link = await field(page, "Link").inputValue();
  await page.keyboard.press("Escape");
  return link;
}

const unpacked = (link) => inflateSync(Buffer.from(link.split("#link=1.")[1], "base64url")).toString();

async function useMethod(page, id) {
  await field(page, "Method").selectOption(id);
  await settled(page);
}

test("a sample's link gives the same numbers in a fresh profile", async (t) => {
  const sender = await site.open(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await openSample(sender, "pit");
  await useMethod(sender, "igwo-ksvr");
  const url = await share(sender);
  assert.equal(await sender.evaluate(() => navigator.clipboard.readText()), url);

  const receiver = await site.open(t, { url });
  await settled(receiver);
  assert.equal(await field(receiver, "Method").inputValue(), "igwo-ksvr");
  assert.equal(await predictions(receiver), await predictions(sender));
  await button(receiver, "Share").click();
  assert.deepEqual(await faults(receiver, "share"), []);
});

test("a link to someone else's copy opens when it is pasted", async (t) => {
  const sender = await site.open(t);
  await openSample(sender, "pit");
  const fragment = new URL(await share(sender)).hash;
  const receiver = await site.open(t);
  await receiver.getByRole("button", { name: /^Paste/ }).click();
  await receiver.locator("#pasted").fill(`file:///elsewhere/plumbline.html${fragment}\n`);
  await button(receiver, "Use these readings").click();
  await field(receiver, "Method").waitFor();
  await settled(receiver);
  assert.equal(await predictions(receiver), await predictions(sender));
});

test("a lesson's link restores its controls, and holds nothing of the open file", async (t) => {
  const sender = await site.open(t);
  await analyse(sender, READINGS);
  await openLesson(sender, "Fool yourself");
  await sender.getByRole("radio", { name: "Denoise first" }).check();
  await slide(sender, "Wavelet levels", "End");
  await button(sender, "Other readings").click();
  const url = await share(sender);
  assert.doesNotMatch(unpacked(url), /crest|dam\.csv/);

  const receiver = await site.open(t, { url });
  assert.deepEqual(await figures(receiver), await figures(sender));
  assert.equal(await field(receiver, "Wavelet levels").inputValue(), "3");
});

test("readings go into a link only when asked for, and then only the series in use", async (t) => {
  const sender = await site.open(t);
  await analyse(sender, READINGS);
  const reading = String(Number(READINGS.split("\n")[5].split(",")[1]));
  assert.ok(!unpacked(await share(sender)).includes(reading));
  const url = await share(sender, { withReadings: true });
  assert.ok(url.startsWith(`${site.host.url}#`) && unpacked(url).includes(reading));
  assert.doesNotMatch(unpacked(url), /air_temp/);
  assert.ok(!unpacked(await share(sender)).includes(reading), "the choice is not remembered");

  const receiver = await site.open(t, { url });
  await settled(receiver);
  assert.equal(await predictions(receiver), await predictions(sender));
});

test("a link without readings asks for its file, applies its settings, and notices other readings", async (t) => {
  const sender = await site.open(t);
  await analyse(sender, READINGS, "crest 2015.csv");
  await useMethod(sender, "mgwo-svr");
  const url = await share(sender);

  const receiver = await site.open(t, { url });
  const request = receiver.getByText("Open crest 2015.csv");
  await request.waitFor();
  await analyse(receiver, dam({ rows: 40, name: "other_mm" }), "wrong.csv");
  assert.ok(await request.isVisible());
  await analyse(receiver, READINGS, "crest 2015 (1).csv");
  assert.equal(await predictions(receiver), await predictions(sender));
  assert.ok((await request.isHidden()) && (await receiver.getByRole("alert").count()) === 0);

  const later = await site.open(t, { url });
  await later.getByText("Open crest 2015.csv").waitFor();
  await analyse(later, dam({ rows: 61 }), "crest 2015.csv");
  assert.match(await later.getByRole("alert").textContent(), /not the same as the sender's/);
  assert.equal(await field(later, "Method").inputValue(), "mgwo-svr");
});

test("a link to Compare runs the same comparison", async (t) => {
  const sender = await site.open(t);
  await button(sender, "Compare").click();
  await sender.getByRole("radio", { name: "Optimisers" }).check();
  const link = await share(sender);
  const brief = unpacked(link).replace(/"runs":\d+,"budget":\d+/, '"runs":2,"budget":90');
  const receiver = await site.open(t, { url: `${site.host.url}#link=1.${deflateSync(brief).toString("base64url")}` });
  await receiver.locator(".compare tbody tr").nth(11).waitFor();
  assert.equal(unpacked(await share(receiver)), brief);
});

test("opening a link leaves the user's own work as it was", async (t) => {
  const sender = await site.open(t);
  await openSample(sender, "pit");
  const page = await site.open(t);
  await analyse(page, READINGS);
  await useMethod(page, "mgwo-svr");
  const before = await predictions(page);

  await page.goto(await share(sender));
  await page.getByText("S1 settlement is forecast").waitFor();
  await saved(page);
  await page.reload();
  await page.getByText("S1 settlement is forecast").waitFor();
  await page.goto(site.host.url);
  await page.locator("main[data-state=done]").waitFor();
  assert.equal(await predictions(page), before);
});

test("too many readings for a link are said to be too many", async (t) => {
  const page = await site.open(t);
  const rows = Array.from({ length: 9000 }, (_, day) => `${day},${Math.sin(day * day)}`);
  await give(page, "long.csv", `day,crest_mm\n${rows.join("\n")}`);
  await field(page, "Target").waitFor();
  await button(page, "Share").click();
  await field(page, "Put the readings in the link").check();
  await page.getByText("This is too much for a link").waitFor();
  assert.ok(await button(page, "Copy link").isDisabled());
});

test("a bad link is refused with its reason, and the open work stays", async (t) => {
  const page = await site.open(t);
  await analyse(page, READINGS);
  const [before, link] = [await predictions(page), await share(page, { withReadings: true })];
  const packed = (json) => `${site.host.url}#link=1.${deflateSync(json).toString("base64url")}`;
  for (const [url, reason] of [
    [link.slice(0, -9), "This link is damaged"],
    [link.replace("#link=1.", "#link=2."), "made by a newer version"],
    [packed(" ".repeat(30_000_000)), "holds more than Plumbline ever puts in one"],
    [packed(unpacked(link).replace(/"horizon":\d+/, '"horizon":999999999')), "outside its limits"],
    [packed(unpacked(link).replace("604800.0", "-604800.0")), "out of order"],
  ]) {
    await page.goto(url);
    await page.getByRole("alert").getByText(reason).waitFor();
    assert.equal(await state(page), "done");
  }
  assert.equal(await predictions(page), before);
});

test("a sample opened in Chinese has Chinese names, and its link gives an English page the same numbers", async (t) => {
  const sender = await site.open(t, { locale: "zh-CN" });
  await openSample(sender, "tailings-dam");
  await button(sender, "English").click();
  assert.equal(await field(sender, "Target").inputValue(), "W1 浸润线");
  const receiver = await site.open(t, { url: await share(sender) });
  await settled(receiver);
  assert.equal(await predictions(receiver), await predictions(sender));
});
