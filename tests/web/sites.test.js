// The manual's snippets, word for word, in real documentation sites.

import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import * as support from "./support.js";
import { answer, assertAccessible, button, commands, field, lines } from "./support.js";

const [[, element], [rst], [conf], [yaml]] = ["html", "rst", "python", "yaml"].map((language) =>
  support.snippets("embedding", language),
);
const REQUEST = {
  packages: ["openmpi"],
  fabric: ["connectx-4", "connectx-6"],
  scheduler: "slurm@24.11",
  with: ["ucx@1.18.1=/opt/ucx", "pmix@5.0.6=/opt/pmix"],
};
const AFTERWARDS = "Then load the module.\n\n".repeat(40);
const markdown = `# Building MPI\n\n${element}\n## Later\n\n${AFTERWARDS}`;

const sphinx = (theme, files) => ({
  assets: "_static",
  build: ["sphinx-build", "-qW", ".", "site"],
  files: {
    "conf.py": `${conf}project = "Cluster guide"\nextensions = ["myst_parser"]\nhtml_theme = "${theme}"
html_context = {"default_mode": "light"}`,
    ...files,
  },
});
const SITES = {
  Furo: { ...sphinx("furo", { "index.md": markdown }), toggle: ".theme-toggle:visible" },
  PyData: {
    ...sphinx("pydata_sphinx_theme", {
      "index.rst": `Building MPI\n============\n\n${rst}\nLater\n-----\n\n${AFTERWARDS}`,
    }),
    toggle: ".theme-switch-button:visible",
    dark: ".theme-change-button[data-mode=dark]:visible",
  },
  Material: {
    assets: "docs",
    build: ["mkdocs", "build", "--quiet", "--strict"],
    files: {
      "docs/index.md": markdown,
      "mkdocs.yml": `${yaml}site_name: Cluster guide
theme:
  name: material
  font: false
  palette:
    - { scheme: default, toggle: { icon: material/weather-sunny, name: Dark } }
    - { scheme: slate, toggle: { icon: material/weather-night, name: Light } }`,
    },
    toggle: "label[title=Dark]",
  },
};

const browser = await support.launch();
after(() => browser.close());

async function publish({ assets, build, files }) {
  const cwd = support.scratch();
  cpSync(support.SITE, join(cwd, assets, "mpiconf"), { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  await support.run(join(support.setting("DOC_TOOLS"), build[0]), build.slice(1), { cwd });
  return support.serve(join(cwd, "site"));
}

/** The labels of the stack's picture that are broken inside a word, or that do not fit. */
function brokenLabels(stack) {
  const isBroken = (label) =>
    [...label.data.matchAll(/\S+/g)].some((word) => {
      const range = new Range();
      range.setStart(label, word.index);
      range.setEnd(label, word.index + word[0].length);
      return (
        range.getClientRects().length > 1 || range.getBoundingClientRect().right > stack.getBoundingClientRect().right
      );
    });
  return [...stack.querySelectorAll("span, em")]
    .filter((label) => isBroken(label.firstChild))
    .map((label) => label.textContent);
}

for (const [name, site] of Object.entries(SITES)) {
  test(`in ${name}`, async (t) => {
    const address = await publish(site);

    await t.test("the line is on the first screen, and the picture's words are whole", async (t) => {
      for (const width of [940, 1280]) {
        const page = await support.open(t, browser, address, { viewport: { width, height: 720 } });
        assert.deepEqual(await commands(page), lines(REQUEST));
        assert.ok((await page.locator(".shell.main").boundingBox()).y < 720 - 50);
        assert.deepEqual(await page.locator(".stack").evaluate(brokenLabels), []);
      }
    });

    await t.test("it follows the theme's switch, and not the system", async (t) => {
      const page = await support.open(t, browser, address);
      const background = (colour) =>
        page.waitForFunction((colour) => {
          const wizard = document.querySelector("mpiconf-wizard").shadowRoot.querySelector(".wizard");
          return wizard && getComputedStyle(wizard).backgroundColor === colour;
        }, colour);
      await background("rgb(255, 255, 255)");
      for (const control of [site.toggle, site.dark].filter(Boolean)) await page.locator(control).first().click();
      await background("rgb(22, 27, 35)");
      await assertAccessible(page, "mpiconf-wizard");
    });

    await t.test("a link to a heading below it arrives there", async (t) => {
      const slow = (route) => setTimeout(() => route.continue(), 300);
      const page = await support.open(t, browser, `${address}#later`, {
        prepare: (page) => page.route("**/*.wasm", slow),
      });
      await answer(page);
      await page.waitForFunction(() => Math.abs(document.getElementById("later").getBoundingClientRect().top) < 150);
    });

    await t.test("typing sets off no shortcut", async (t) => {
      const page = await support.open(t, browser, address, { viewport: { width: 900, height: 800 } });
      await button(page, "Describe your cluster").click();
      // These sites search on "/" or "s", and turn the page on an arrow or on "n".
      await field(page, "Root of the installs").pressSequentially("/sw/new.mpi");
      await page.getByRole("tab", { name: "Recommend" }).focus();
      for (const key of ["n", "/", "s", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
      assert.equal(await page.evaluate(() => document.activeElement.localName), "mpiconf-wizard");
      assert.deepEqual(await commands(page), lines({ ...REQUEST, "install-root": "/sw/new.mpi" }));
      assert.equal(page.url(), address);
    });
  });
}
