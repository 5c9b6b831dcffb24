// The stand-alone page, as a reader uses it. Its answers are compared with the command's.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import * as support from "./support.js";
import {
  answer,
  assertAccessible,
  box,
  button,
  cli,
  cliJson,
  commands,
  copied,
  field,
  lines,
  texts,
} from "./support.js";
import { DEAD_FLAG, MISSING_HEADER } from "./support.js";

const site = await support.serve(support.SITE, { headers: support.STRICT });
const browser = await support.launch();
after(() => browser.close());

const open = (t, fragment = "", options) => support.open(t, browser, site + fragment, options);
const REFUSED = "#packages=openmpi@2.1.6&fabric=slingshot-11&scheduler=pbs-pro&launcher=srun";

test("the first screen has a line to copy that nothing was made up for, on a desk, a tablet and a phone", async (t) => {
  for (const viewport of [
    { width: 1280, height: 720 },
    { width: 768, height: 1024 },
    { width: 360, height: 740 },
  ]) {
    const page = await open(t, "", { viewport });
    const [line] = await commands(page);
    assert.deepEqual([line], lines({ packages: ["openmpi"] }));
    assert.ok((await page.locator(".shell.main").boundingBox()).y < viewport.height - 50);
    assert.equal(await copied(page, button(page, /^Copy the line/)), line);
  }
});

test("the first line does not wait for the diagnosis, which loads when Check opens", async (t) => {
  const page = await open(t);
  await commands(page);
  await page.waitForLoadState("networkidle");
  assert.doesNotMatch(page.requested.join(), /mpiconf-deferred|worker/);
  await Promise.all([page.waitForRequest(/deferred.*wasm/), support.show(page, "Check")]);
});

test("a link's answer has each flag's reason, source and evidence, and what comes after", async (t) => {
  const page = await open(t, "#packages=openmpi@5.0.7&fabric=connectx-6&scheduler=slurm&with=ucx@1.18.1=/opt/ucx");
  const request = {
    packages: ["openmpi@5.0.7"],
    fabric: "connectx-6",
    scheduler: "slurm",
    with: "ucx@1.18.1=/opt/ucx",
  };
  const [step] = cliJson(["recommend"], request).steps;
  assert.deepEqual(await commands(page), [step.command]);
  for (const { flag, reason, sources } of step.flags) {
    const row = page.locator(".reasons > div", { has: page.getByText(flag, { exact: true }) });
    assert.ok((await row.textContent()).includes(reason));
    assert.match(await row.locator(".basis").textContent(), /^(Seen in a real run|Read in the source|Reported)/);
    assert.deepEqual(await row.getByRole("link").evaluateAll((links) => links.map((link) => link.href)), sources);
  }
  const shown = await page.locator(".answer").textContent();
  for (const text of [
    ...step.install,
    ...step.verify.map((check) => check.command),
    ...step.runtime.map((setting) => setting.name),
  ]) {
    assert.ok(shown.includes(text), text);
  }
  assert.equal(await page.locator(".stack li").count(), 5);
});

test("every key survives a link and the form", async (t) => {
  const pairs = Object.entries(support.EVERY_KEY).flatMap(([key, values]) => [values].flat().map((one) => [key, one]));
  const page = await open(t, `#${new URLSearchParams(pairs)}`);
  assert.deepEqual(await commands(page), lines(support.EVERY_KEY));
  for (const tab of ["Check", "Recommend"]) await support.show(page, tab);
  await answer(page);
  assert.deepEqual([...new URLSearchParams(new URL(page.url()).hash.slice(1))], pairs);
  const [system] = cliJson(["recommend"], support.EVERY_KEY).system_packages;
  assert.deepEqual(await texts(page, ".reasons.wide pre"), [system.command]);
});

test("it answers as the form changes, and Back undoes a whole value", async (t) => {
  const page = await open(t, "#packages=openmpi&fabric=efa");
  await field(page, "Packages").selectOption("mpich");
  await field(page, "MPICH version").pressSequentially("4.2.3");
  assert.deepEqual(await commands(page), lines({ packages: ["mpich@4.2.3"], fabric: "efa" }));
  assert.equal(await copied(page, button(page, "Copy link")), `${site}#packages=mpich@4.2.3&fabric=efa`);
  await page.goBack();
  assert.deepEqual(await commands(page), lines({ packages: ["mpich"], fabric: "efa" }));
  assert.equal(await field(page, "MPICH version").inputValue(), "");
  await page.goBack();
  assert.deepEqual(await commands(page), lines({ packages: ["openmpi"], fabric: "efa" }));
  assert.equal(await field(page, "Packages").inputValue(), "openmpi");
});

test("a stack comes in build order, and brings its own questions", async (t) => {
  const page = await open(t, "#packages=openmpi");
  await page.getByText("More questions").click();
  assert.equal(await field(page, "Configuration folder").count(), 0);
  await button(page.locator("#packages"), "Add another").click();
  await field(page, "Packages 2").and(page.locator(":focus")).waitFor();
  await page.keyboard.type("Slurm");
  await field(page, "Configuration folder").fill("/etc/slurm");
  assert.deepEqual(await commands(page), lines({ packages: ["openmpi", "slurm"], sysconfdir: "/etc/slurm" }));
  await button(page, /^Remove Packages$/).click();
  assert.deepEqual(await commands(page), lines({ packages: ["slurm"], sysconfdir: "/etc/slurm" }));
});

test("a bad value is named, kept where it was typed, and spoils nothing else", async (t) => {
  const page = await open(t, "#packages=mpich&fabric=conectx-6&scheduler=slurm");
  await page.getByText(/'conectx-6'; the nearest is 'connectx-6'/).waitFor();
  await field(page, "Root of the installs").fill("opt/mpi");
  assert.match(await page.locator(".fault").textContent(), /'opt\/mpi' is not an absolute path/);
  assert.equal(await field(page, "Root of the installs").inputValue(), "opt/mpi");
  assert.deepEqual(await commands(page), lines({ packages: ["mpich"], scheduler: "slurm" }));
});

test("odd characters stay text, in the page and through a link", async (t) => {
  const folder = `/opt/<img src=x>&gpu=cuda #+%41 "é'`;
  const page = await open(t, "#packages=mpich");
  await field(page, "Root of the installs").fill(folder);
  await page.reload();
  assert.equal(await field(page, "Root of the installs").inputValue(), folder);
  assert.deepEqual(await commands(page), lines({ packages: ["mpich"], "install-root": folder }));
  assert.equal(await page.locator(".wizard img").count(), 0);
});

test("a reload that comes before the address is written loses nothing", async (t) => {
  const page = await open(t, "#packages=mpich");
  await page.evaluate(() => (history.pushState = history.replaceState = () => {}));
  await field(page, "Root of the installs").fill("/sw");
  await page.reload();
  assert.equal(await field(page, "Root of the installs").inputValue(), "/sw");
  assert.match(page.url(), /install-root=\/sw$/);
});

test("a line known to fail is not offered, and the diagram marks why", async (t) => {
  const page = await open(t, REFUSED);
  await page.locator(".finding.error").first().waitFor();
  assert.equal(await button(page, /^Copy the/).count(), 0);
  assert.ok((await page.locator(".stack .error").count()) > 0);
  const slurm = await open(t, "#packages=slurm@17.11&packages=openmpi&with=pmix@5.0.6=/opt/pmix");
  assert.match((await texts(slurm, ".stack li:is(.error, .warning)"))[0], /^Scheduler/);
});

test("a preset shows the answers that are used, and only those", async (t) => {
  const page = await open(t, "#packages=mpich&fabric=efa&preset=cray-ex-amd");
  const arch = field(page, "GPU architecture");
  assert.match(await arch.getAttribute("placeholder"), /^gfx.* \(from the preset\)$/);
  assert.doesNotMatch(await page.locator("#fabric").textContent(), /from the preset/);
  await button(page, "Use the preset's").click();
  assert.deepEqual(await commands(page), lines({ packages: ["mpich"], preset: "cray-ex-amd" }));
  assert.equal(await field(page, "Fabric").locator(":checked").textContent(), "Slingshot 11 (from the preset)");
  await field(page, "GPU").selectOption("cuda");
  await answer(page);
  assert.doesNotMatch(await arch.getAttribute("placeholder"), /from the preset/);
});

test("an example's answers are marked as made up until they are changed or removed", async (t) => {
  const page = await open(t);
  await button(page, "InfiniBand").click();
  await field(page, "Fabric").selectOption("connectx-7");
  const [mark] = await texts(page, ".finding:has-text('From an example')");
  assert.ok(mark.includes("/opt/ucx") && !mark.includes("ConnectX"), mark);
  await button(page, "Remove these answers").click();
  assert.deepEqual(await commands(page), lines({ packages: ["openmpi"], fabric: "connectx-7" }));
});

test("the copied probe runs, and a probe's output fills the form", async (t) => {
  const page = await open(t, "#packages=mpich&fabric=efa");
  await page.getByText("Detect the answers").click();
  const probe = await copied(page, button(page, "Copy the probe"));
  const { stdout } = await support.run("sh", ["-c", probe], {
    env: { ...process.env, MPICONF_ROOT: support.scratch() },
  });
  await field(page, "The probe's output").fill(stdout.replace("probe: end", "probe: pci 15b3 1021 020700\nprobe: end"));
  await commands(page);
  assert.equal(await field(page, "Fabric").inputValue(), "connectx-7");
  await field(page, "The probe's output").fill("command not found");
  assert.match(await page.locator(".fault").textContent(), /probe/);
});

test("an export is the command's, to copy or download", async (t) => {
  const page = await open(t, "#packages=mpich&fabric=efa");
  const script = cli(["recommend", "--format=shell"], { packages: ["mpich"], fabric: "efa" });
  await button(page, "Shell script").click();
  assert.equal(await copied(page, button(page, "Copy the export")), script);
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, /^Download/).click()]);
  assert.equal(readFileSync(await download.path(), "utf8"), script);
  await button(page, "rpmbuild").click();
  assert.match((await texts(page, ".apart .finding")).join(), /no such export.*Slurm/);
});

test("each tab's examples load", async (t) => {
  const page = await open(t);
  for (const tab of ["Recommend", "Check"]) {
    await page.getByRole("tab", { name: tab }).click();
    const answers = new Set();
    const examples = await page.getByRole("group", { name: "Examples" }).getByRole("button").all();
    for (const example of examples) {
      await example.click();
      answers.add(await (await answer(page)).textContent());
    }
    assert.ok(examples.length >= 3 && answers.size === examples.length);
  }
});

test("the keyboard alone moves between the tabs and into them", async (t) => {
  const page = await open(t);
  await commands(page);
  for (const key of ["Tab", "ArrowRight", "Tab", "Tab", "Tab"]) {
    await page.keyboard.press(key);
    await answer(page);
  }
  await page.keyboard.type("hello");
  assert.equal(await page.getByRole("tab", { selected: true }).textContent(), "Check");
  assert.equal(await box(page).inputValue(), "hello");
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
]) {
  test(`axe finds nothing, and nothing overflows: ${colorScheme}, ${width} px`, async (t) => {
    const page = await open(t, "#packages=openmpi@4.0.1&packages=slurm&with=ucx@1.6.0&gpu=cuda&fabric=x", {
      colorScheme,
      viewport: { width, height: 800 },
    });
    const examine = async () => {
      await page.locator("details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
      await assertAccessible(page);
      assert.equal(await page.locator(".wizard").evaluate((wizard) => wizard.scrollWidth - wizard.clientWidth), 0);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    };
    await button(page, "Spack").click();
    await answer(page);
    if (width < 500) await button(page, "Describe your cluster").click();
    await examine();
    await page.getByRole("tab", { name: "Check" }).click();
    await box(page).fill(DEAD_FLAG + MISSING_HEADER);
    await answer(page);
    await examine();
  });
}

test("a failed load, an old browser and one without JavaScript each get a message", async (t) => {
  const broken = await open(t, "", {
    faulty: true,
    prepare: (page) => page.route("**/*.wasm", (route) => route.abort()),
  });
  assert.match(await broken.getByRole("alert").textContent(), /could not load its WebAssembly/);
  for (const aged of [() => (CSS.supports = () => false), () => delete globalThis.WebAssembly]) {
    const old = await open(t, "", { prepare: (page) => page.addInitScript(aged) });
    assert.match(await old.getByRole("alert").textContent(), /too old/);
  }
  const plain = await open(t, "", { javaScriptEnabled: false });
  assert.match(await plain.locator("main").innerText(), /needs JavaScript/);
});
