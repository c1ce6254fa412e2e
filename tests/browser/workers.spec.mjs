import assert from "node:assert/strict";
import { test } from "node:test";
import { analyse, button, field, give, host, predictions, settled, startLongSearch } from "./harness.mjs";
import { state, type, useSite } from "./harness.mjs";
import { dam } from "./readings.mjs";

const site = useSite();

/** Runs in a worker: counts the messages that it sends to its fellows. */
function countMessages() {
  const post = MessagePort.prototype.postMessage;
  MessagePort.prototype.postMessage = function (...message) {
    self.sent = (self.sent ?? 0) + 1;
    post.apply(this, message);
  };
}

/** Waits until the page has exactly this many workers. */
async function workersAre(page, count) {
  for (let tries = 0; page.workers().length !== count && tries < 300; tries++) await page.waitForTimeout(100);
  assert.equal(page.workers().length, count);
  return page.workers();
}

test("1, 2 and 8 workers give the same digits, and all of them do a share", async (t) => {
  const results = [];
  for (const count of [1, 2, 8]) {
    const page = await site.open(t, { query: `?workers=${count}` });
    await analyse(page, dam({ blank: 4 }));
    const workers = await workersAre(page, count);
    await Promise.all(workers.map((worker) => worker.evaluate(countMessages)));
    const digits = [await predictions(page)];
    for (const method of ["pso-svr", "bas-rf", "auto"]) {
      await field(page, "Method").selectOption(method);
      await settled(page);
      digits.push(await predictions(page));
    }
    results.push(digits);
    const sent = await Promise.all(workers.map((worker) => worker.evaluate(() => self.sent ?? 0)));
    assert.ok(count === 1 || sent.every((messages) => messages > 0), `messages sent: ${sent}`);
  }
  assert.deepEqual(results[1], results[0]);
  assert.deepEqual(results[2], results[0]);
});

test("Cancel ends the workers mid-search, again and again, and the next run is right", async (t) => {
  const page = await site.open(t, { query: "?workers=2" });
  await analyse(page, dam());
  const first = await predictions(page);
  await startLongSearch(page);
  await page.getByRole("img", { name: "Search under way" }).waitFor();
  const ended = page.workers().map((worker) => new Promise((resolve) => worker.on("close", resolve)));
  for (let round = 0; round < 10; round++) {
    await button(page, "Cancel").click();
    assert.equal(await state(page), "empty");
    assert.ok(await button(page, "Download CSV").isDisabled());
    await button(page, "Run").click();
  }
  await Promise.all(ended);
  await field(page, "Method").selectOption("auto");
  await settled(page);
  assert.equal(await predictions(page), first);
  await workersAre(page, 2);
});

test("after files and settings change mid-run, the result is that of the last of them", async (t) => {
  const [page, calm] = [await site.open(t), await site.open(t)];
  const last = dam({ rows: 50, name: "joint_mm" });
  await analyse(page, dam());
  await startLongSearch(page);
  await give(page, "long.csv", dam({ rows: 20_000, step: 3_600_000 }));
  await give(page, "empty.csv", "");
  await give(page, "last.csv", last);
  await page.getByText("last.csv").first().waitFor();
  for (const steps of ["9", "200", "4"]) await type(page, "Horizon", steps);
  await analyse(calm, last);
  await type(calm, "Horizon", "4");
  await Promise.all([settled(page), settled(calm)]);
  assert.equal(await predictions(page), await predictions(calm));
});

test("a worker that panics gives a message, and the next run works", async (t) => {
  const page = await site.open(t, { allowErrors: true });
  await analyse(page, dam({ rows: 40 }));
  const first = await predictions(page);
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, moved) {
      Worker.prototype.postMessage = post;
      message.Ask.request.fill(255);
      post.call(this, message, moved);
    };
  });
  await button(page, "Run").click();
  await settled(page, "failed");
  assert.match(await page.getByRole("alert").textContent(), /stopped unexpectedly/);
  await button(page, "Run").click();
  await settled(page);
  assert.equal(await predictions(page), first);
});

test("a helper that dies mid-search fails the run instead of hanging it", async (t) => {
  const page = await site.open(t, { query: "?workers=2", allowErrors: true });
  await analyse(page, dam());
  await startLongSearch(page);
  for (const worker of page.workers()) {
    worker.evaluate(() => setTimeout(() => Promise.reject(new RangeError("out of memory")))).catch(() => {});
  }
  await settled(page, "failed");
  assert.match(await page.getByRole("alert").textContent(), /out of memory/);
  await field(page, "Method").selectOption("auto");
  await settled(page);
});

test("a worker that cannot be fetched is reported, and fetched again on the next try", async (t) => {
  let isDown = true;
  const flaky = await host(undefined, (name, bytes) => (isDown && name.startsWith("files") ? null : bytes));
  t.after(flaky.close);
  const page = await site.open(t, { url: flaky.url, allowErrors: true });
  await give(page, "dam.csv", dam({ rows: 30 }));
  await settled(page, "failed");
  assert.match(await page.getByRole("alert").textContent(), /could not be loaded/);
  isDown = false;
  await analyse(page, dam({ rows: 30 }));
});

test("a worker of another build is never used", async (t) => {
  const disguise = "const post = postMessage; postMessage = (message, moved) => post(message.Ready ? { Ready: 'old' } : message, moved);";
  const stale = await host(undefined, (name, bytes) => (/^compute.*\.js$/.test(name) ? disguise + bytes : bytes));
  t.after(stale.close);
  const page = await site.open(t, { url: stale.url });
  await page.locator("[data-sample=pit]").click();
  await settled(page, "failed");
  assert.match(await page.getByRole("alert").textContent(), /reload the page/);
});
