// <mpiconf-wizard> in other people's pages: plain ones under a strict policy, and real documentation sites.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import * as support from "./support.js";
import { assertAccessible, commands, copied, field, lines } from "./support.js";

const host = (body) => `<!doctype html><html lang="en"><title>Host</title><link rel="stylesheet" href="host.css">
  <script type="module" src="mpiconf-wizard.js"></script>${body}`;
const pages = {
  "host.css": ".tall { height: 5000px } #themed { --mpiconf-accent: rgb(1, 2, 3) } button { display: none }",
  "two.html": host(`
    <mpiconf-wizard packages="openmpi" fabric="connectx-4 connectx-6" locked="fabric"></mpiconf-wizard>
    <mpiconf-wizard id="themed" class="wide" packages="mpich" gpu="cudda"></mpiconf-wizard><h2 id="later">Later</h2>`),
  "far.html": host(`<div class="tall"></div><mpiconf-wizard></mpiconf-wizard>`),
};
const site = await support.serve(support.SITE, { pages, headers: support.STRICT });
const browser = await support.launch();
after(() => browser.close());

test("two on a page keep apart, and leave the host's address alone", async (t) => {
  const page = await support.open(t, browser, `${site}two.html#later`);
  const [first, second] = await page.locator("mpiconf-wizard").all();
  const visited = await page.evaluate(() => history.length);
  await field(first, "Packages").selectOption("mvapich");
  assert.deepEqual(await commands(first), lines({ packages: ["mvapich"], fabric: ["connectx-4", "connectx-6"] }));
  assert.deepEqual(await commands(second), lines({ packages: ["mpich"] }));
  await second.getByText(/'cudda'; the nearest is 'cuda'/).waitFor();
  await second.getByRole("tab", { name: "Check" }).click();
  assert.equal(await first.getByRole("tab", { selected: true }).textContent(), "Recommend");
  assert.deepEqual(await page.evaluate(() => [location.hash, history.length]), ["#later", visited]);
  assert.equal(page.requested.filter((url) => url.endsWith(".wasm")).length, 1);
});

test("what is locked cannot be changed, and the host themes it but cannot break it", async (t) => {
  const page = await support.open(t, browser, `${site}two.html`);
  const [first, second] = await page.locator("mpiconf-wizard").all();
  assert.ok(await field(first, "Fabric").isDisabled());
  assert.equal(await first.locator("#fabric button, #preset, .examples").count(), 0);
  const copy = second.getByRole("button", { name: /^Copy the line/ });
  assert.equal(await copy.evaluate((button) => getComputedStyle(button).backgroundColor), "rgb(1, 2, 3)");
});

test("it copies on a page without the clipboard API, as over plain HTTP", async (t) => {
  const page = await support.open(t, browser, `${site}two.html`);
  await page.evaluate(() => (navigator.clipboard.writeText = undefined));
  const line = await copied(page, page.getByRole("button", { name: /^Copy the line/ }).first());
  assert.equal(line, (await commands(page.locator("mpiconf-wizard").first()))[0]);
});

test("the wasm is fetched only when a wizard nears the screen", async (t) => {
  const page = await support.open(t, browser, `${site}far.html`);
  await page.waitForLoadState("networkidle");
  assert.ok(!page.requested.some((url) => url.includes("mpiconf-web")));
  await page.locator("mpiconf-wizard").scrollIntoViewIfNeeded();
  assert.equal((await commands(page)).length, 1);
});

const generators = [
  { name: "sphinx", assets: "_static", build: ["sphinx-build", "-qW", ".", "site"], background: "rgb(255, 255, 255)" },
  { name: "mkdocs", assets: "docs", build: ["mkdocs", "build", "--quiet", "--strict"], background: "rgb(22, 27, 35)" },
];
for (const { name, assets, build, background } of generators) {
  test(`in a ${name} site it works, follows the theme and sets off no shortcut`, async (t) => {
    const cwd = support.scratch();
    cpSync(support.inRepository(`tests/web/${name}`), cwd, { recursive: true });
    cpSync(support.SITE, join(cwd, assets, "mpiconf"), { recursive: true });
    await support.run(join(support.setting("DOC_TOOLS"), build[0]), build.slice(1), { cwd });
    const address = await support.serve(join(cwd, "site"));
    const page = await support.open(t, browser, address);

    // Both sites search on "/", and turn the page on an arrow or on "n".
    await field(page, "Install folder").pressSequentially("/sw/new.mpi");
    await page.getByRole("tab", { name: "Recommend" }).focus();
    for (const key of ["n", "/", "s", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
    assert.equal(await page.evaluate(() => document.activeElement.localName), "mpiconf-wizard");
    const request = { packages: ["openmpi"], fabric: "connectx-6", scheduler: "slurm", prefix: "/sw/new.mpi" };
    assert.deepEqual(await commands(page), lines(request));
    assert.equal(page.url(), address);
    assert.equal(await page.locator(".wizard").evaluate((root) => getComputedStyle(root).backgroundColor), background);
    await assertAccessible(page, "mpiconf-wizard");

    await page.getByRole("heading", { name: "Building MPI" }).click();
    await page.keyboard.press("/");
    await page.waitForFunction(() => document.activeElement.localName === "input");
  });
}
