// A pool of the benchmark's workers in a fresh tab, joined up as the page joins its own.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { ROOT, listen } from "../tests/browser/harness.mjs";

const FOLDER = join(ROOT, "target/bench");

/** Runs in the tab. */
async function hire(size) {
  const glue = await (await fetch("bench.js")).text();
  const module = await WebAssembly.compile(await (await fetch("bench_bg.wasm")).arrayBuffer());
  const start = ";onmessage = (event) => wasm_bindgen.initSync({ module: event.data });";
  const script = URL.createObjectURL(new Blob([glue, start], { type: "text/javascript" }));
  const next = (worker, kind) =>
    new Promise((resolve, reject) => {
      worker.onerror = (event) => reject(new Error(event.message));
      worker.onmessage = ({ data }) =>
        "Crashed" in data ? reject(new Error(data.Crashed)) : kind in data && resolve(data[kind]);
    });
  const [lead, ...helpers] = Array.from({ length: size }, () => new Worker(script));
  await Promise.all([lead, ...helpers].map((worker) => (worker.postMessage(module), next(worker, "Ready"))));
  const ports = helpers.map((helper) => {
    const { port1, port2 } = new MessageChannel();
    helper.postMessage({ Help: port2 }, [port2]);
    return port1;
  });
  if (ports.length) lead.postMessage({ Lead: ports }, ports);
  globalThis.ask = async (job) => {
    const started = performance.now();
    lead.postMessage({ Ask: { request: new Uint8Array(), attachments: [job], shared: true } });
    const reply = JSON.parse(new TextDecoder().decode(await next(lead, "Reply")));
    return { seconds: (performance.now() - started) / 1000, reply };
  };
}

/** Gives `use` a function that runs a job, and returns its reply and the seconds from request to reply. */
export async function withPool(browser, size, use) {
  const server = await listen(async (path, response) => {
    const isCode = ["/bench.js", "/bench_bg.wasm"].includes(path);
    response.end(isCode ? await readFile(join(FOLDER, path)) : "<!doctype html><title>Benchmark</title>");
  });
  const page = await browser.newPage();
  try {
    await page.goto(server.origin);
    await page.evaluate(hire, size);
    return await use((job) => page.evaluate((job) => globalThis.ask(job), JSON.stringify(job)));
  } finally {
    await page.close();
    server.close();
  }
}
