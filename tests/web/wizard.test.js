// The stand-alone page, as a reader uses it. Its answers are compared with the command's.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import * as support from "./support.js";
import { assertAccessible, cli, cliJson, commands, copied, field, lines } from "./support.js";

const site = await support.serve(support.SITE, { headers: support.STRICT });
const browser = await support.launch();
after(() => browser.close());

const open = (t, fragment = "", options) => support.open(t, browser, site + fragment, options);
const button = (page, name) => page.getByRole("button", { name });
const box = (page) => page.getByLabel("Command, log or error");
const DEAD_FLAG = "é 🙂 Open MPI 5.0.7\n./configure --prefix=$HOME/mpi --with-verbs --with-slurm\n";
const MISSING_HEADER = "part.c:3:10: fatal error: infiniband/verbs.h: No such file or directory\n";
const REFUSED = "#packages=openmpi@2.1.6&fabric=slingshot-11&scheduler=pbs-pro&launcher=srun";

test("the first screen has a line to copy, on a desk, a tablet and a phone", async (t) => {
  for (const viewport of [
    { width: 1280, height: 720 },
    { width: 768, height: 1024 },
    { width: 360, height: 740 },
  ]) {
    const page = await open(t, "", { viewport });
    const [line] = await commands(page);
    assert.match(line, /\.\/configure --/);
    assert.ok((await page.locator(".shell.main").boundingBox()).y < viewport.height - 50);
    assert.equal(await copied(page, button(page, /^Copy the line/)), line);
  }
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
  await field(page, "Install folder").fill("opt/mpi");
  assert.match(await page.locator(".fault").textContent(), /'opt\/mpi' is not an absolute path/);
  assert.equal(await field(page, "Install folder").inputValue(), "opt/mpi");
  assert.deepEqual(await commands(page), lines({ packages: ["mpich"], scheduler: "slurm" }));
});

test("odd characters stay text, in the page and through a link", async (t) => {
  const prefix = `/opt/<img src=x>&gpu=cuda #+%41 "é'`;
  const page = await open(t, "#packages=mpich");
  await field(page, "Install folder").fill(prefix);
  await page.reload();
  assert.equal(await field(page, "Install folder").inputValue(), prefix);
  assert.deepEqual(await commands(page), lines({ packages: ["mpich"], prefix }));
  assert.equal(await page.locator(".wizard img").count(), 0);
});

test("a line known to fail is not offered, and the diagram marks why", async (t) => {
  const page = await open(t, REFUSED);
  await page.locator(".finding.error").first().waitFor();
  assert.equal(await button(page, /^Copy the/).count(), 0);
  assert.ok((await page.locator(".stack .error").count()) > 0);
});

test("a preset replaces the site, and shows what it answers", async (t) => {
  const page = await open(t, "#packages=mpich&fabric=efa");
  await field(page, "Preset").selectOption("cray-ex-amd");
  assert.deepEqual(await commands(page), lines({ packages: ["mpich"], preset: "cray-ex-amd" }));
  assert.equal(await field(page, "Fabric").locator(":checked").textContent(), "Slingshot 11 (from the preset)");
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
  const page = await open(t, "#packages=openmpi&fabric=efa");
  const script = cli(["recommend", "--format=shell"], { packages: ["openmpi"], fabric: "efa" });
  await button(page, "Shell script").click();
  assert.equal(await copied(page, button(page, "Copy the export")), script);
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, /^Download/).click()]);
  assert.equal(readFileSync(await download.path(), "utf8"), script);
  await button(page, "rpmbuild").click();
  await page.getByText(/is for Slurm only/).waitFor();
});

test("each tab's examples load", async (t) => {
  const page = await open(t);
  for (const tab of ["Recommend", "Check"]) {
    await page.getByRole("tab", { name: tab }).click();
    const answers = new Set();
    const examples = await page.getByRole("group", { name: "Examples" }).getByRole("button").all();
    for (const example of examples) {
      await example.click();
      answers.add(await page.locator(".answer").textContent());
    }
    assert.ok(examples.length >= 3 && answers.size === examples.length);
  }
});

test("Check marks the place and shows the fix as a difference, and the link holds no text", async (t) => {
  const page = await open(t, "#tab=check");
  await box(page).fill(DEAD_FLAG);
  assert.deepEqual(await page.locator(".paste mark.warning").allTextContents(), ["--with-verbs"]);
  assert.deepEqual(await page.locator("del").allTextContents(), ["--with-verbs"]);
  assert.equal(await copied(page, button(page, "Copy the fixed")), cliJson(["check"], {}, DEAD_FLAG).commands[0].fixed);
  await button(page, "Line 2").first().click();
  assert.equal(
    await box(page).evaluate((box) => box.value.slice(box.selectionStart, box.selectionEnd)),
    "--with-verbs",
  );

  await field(page, "Packages").selectOption("openmpi");
  await field(page, "Open MPI version").fill("4.1.4");
  assert.equal(await page.locator("del").count(), 0);
  assert.equal(page.url(), `${site}#tab=check&packages=openmpi@4.1.4`);
  await page.getByRole("tab", { name: "Recommend" }).click();
  await page.goBack();
  assert.equal(await box(page).inputValue(), DEAD_FLAG);
});

test("a dropped file with CRLF is checked as a paste is", async (t) => {
  const page = await open(t, "#tab=check");
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "build.sh"));
      return transfer;
    },
    `\ufeff${DEAD_FLAG.replaceAll("\n", "\r\n")}`,
  );
  await box(page).dispatchEvent("drop", { dataTransfer });
  assert.equal(await page.locator(".paste mark.warning").textContent(), "--with-verbs");
  assert.equal(await box(page).inputValue(), DEAD_FLAG);
});

test("a 5 MB paste stays out of the box and is checked in a worker, with what is typed", async (t) => {
  const page = await open(t, "#tab=check");
  await box(page).click();
  await page.evaluate((log) => navigator.clipboard.writeText(log), support.largeLog(MISSING_HEADER));
  await page.keyboard.press("ControlOrMeta+V");
  await box(page).pressSequentially("mpich-4.2.3/configure --with-slrum");
  await page.locator(".finding", { hasText: "Line 60001" }).getByText("build/missing-header").waitFor();
  await page.locator(".finding mark", { hasText: "--with-slrum" }).waitFor();
  assert.equal(await box(page).inputValue(), "mpich-4.2.3/configure --with-slrum");
  assert.equal(page.workers().length, 1);
  await button(page, "Remove").click();
  assert.equal(await page.getByText("build/missing-header").count(), 0);
});

test("a large file is checked even where workers fail", async (t) => {
  const prepare = (page) => page.addInitScript(() => delete globalThis.Worker);
  const page = await open(t, "#tab=check", { prepare });
  const buffer = Buffer.from(support.largeLog(MISSING_HEADER).slice(-100_000));
  await page.getByLabel("Open a file").setInputFiles({ name: "make.log", mimeType: "text/plain", buffer });
  await page.getByText("build/missing-header").waitFor();
});

test("the keyboard alone moves between the tabs and into them", async (t) => {
  const page = await open(t);
  await commands(page);
  for (const key of ["Tab", "ArrowRight", "Tab", "Tab", "Tab"]) await page.keyboard.press(key);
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
    if (width < 500) await button(page, "Describe your cluster").click();
    await examine();
    await page.getByRole("tab", { name: "Check" }).click();
    await box(page).fill(DEAD_FLAG + MISSING_HEADER);
    await examine();
  });
}

test("a failed load and a browser without JavaScript each get a message", async (t) => {
  const broken = await open(t, "", {
    faulty: true,
    prepare: (page) => page.route("**/*.wasm", (route) => route.abort()),
  });
  assert.match(await broken.getByRole("alert").textContent(), /could not load its WebAssembly/);
  const plain = await open(t, "", { javaScriptEnabled: false });
  assert.match(await plain.locator("main").innerText(), /needs JavaScript/);
});
