// Measures the built site: the bytes and the time before the first answer, and how soon Stop takes effect.
import { gzipSync } from "node:zlib";
import { sees, startSite, User } from "./browser";

const rounds = 7;
const { url, browser, close } = await startSite();

/** Opens the site with nothing cached, and presses Run as soon as it is there. */
async function round() {
  const context = await browser.newContext();
  const bodies: Promise<Buffer>[] = [];
  context.on("response", (response) => {
    if (response.url().startsWith("http")) bodies.push(response.body());
  });
  await context.addInitScript(`window.answered = new Promise((resolve) => new MutationObserver(() => {
    if (document.querySelector(".answer")) resolve(performance.now());
    else if (!document.querySelector(".run")) document.querySelector("#run-actions .primary")?.click();
  }).observe(document, { childList: true, subtree: true }))`);
  const user = new User(await context.newPage());
  await user.page.waitForTimeout(1500); // Chromium is still closing the last profile, and opening this one
  await user.page.goto(url);
  const firstAnswer = await user.page.evaluate<number>("answered");
  const bytes = (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);

  await user.start("write(begun), repeat, fail.");
  await sees(user.run.locator(".output"), "begun");
  const stop = await user.page.evaluate<number>(`new Promise((resolve) => {
    const [run, start] = [document.querySelector(".run"), performance.now()];
    new MutationObserver(() => resolve(performance.now() - start)).observe(run, { attributeFilter: ["data-ending"] });
    run.querySelector(".run-foot button").click();
  })`);
  await context.close();
  return { bytes, firstAnswer, stop };
}

try {
  const results: Awaited<ReturnType<typeof round>>[] = [];
  for (let i = 0; i < rounds; i++) results.push(await round());
  for (const [label, key, unit, target] of [
    ["gzipped before the first answer", "bytes", "bytes", 3_000_000],
    ["from opening to the first answer", "firstAnswer", "ms", 1000],
    ["from Stop to its message", "stop", "ms", 200],
  ] as const) {
    const sorted = results.map((result) => Math.round(result[key])).sort((a, b) => a - b);
    const [median = 0, worst = 0] = [sorted[rounds >> 1], sorted.at(-1)];
    console.log(`${label}: ${median} ${unit} (median of ${rounds}, worst ${worst}, target ${target})`);
  }
} finally {
  await close();
}
