// A static host and a browser, for the tests of what `cargo xtask dist` builds.

import assert from "node:assert/strict";
import { execFile, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

import axe from "axe-core";
import { chromium } from "playwright-core";

export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const SITE = inRepository("dist/site");
export const STRICT = { "Content-Security-Policy": "default-src 'self' 'wasm-unsafe-eval'" };
export const run = promisify(execFile);

export function setting(name) {
  assert.ok(process.env[name], `${name} is not set; run these tests with \`cargo xtask test-web\``);
  return process.env[name];
}

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "mpiconf-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  return folder;
}

/** What the command prints for a request. */
export function cli(words, { packages = [], ...site }, input) {
  const flags = Object.entries(site).flatMap(([key, values]) => [values].flat().map((value) => `--${key}=${value}`));
  const named = words[0] === "check" ? packages.map((name) => `--package=${name}`) : packages;
  const { stdout, stderr, status } = spawnSync(setting("MPICONF"), [...words, ...named, ...flags], { input });
  assert.ok(status === 0 || status === 1, String(stderr));
  return String(stdout);
}

export const cliJson = (words, request, input) => JSON.parse(cli([...words, "--format=json"], request, input));

const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Serves a folder from a sub-folder of a loopback host, with `pages` beside its files. Returns that address. */
export async function serve(folder, { pages = {}, headers = {} } = {}) {
  const server = createServer((request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    try {
      const name = path.match(/^\/deep\/down\/(.*)/)[1];
      const body = pages[name] ?? readFileSync(join(folder, name));
      response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "text/plain", ...headers }).end(body);
    } catch {
      response.writeHead(path === "/favicon.ico" ? 204 : 404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve).unref());
  return `http://127.0.0.1:${server.address().port}/deep/down/`;
}

export const launch = () => chromium.launch({ executablePath: setting("CHROMIUM"), args: ["--disable-gpu"] });

/** A page that fails its test on any error or any request to another host, unless `faulty`. */
export async function open(t, browser, address, { faulty, prepare, ...options } = {}) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, permissions, ...options });
  const page = await context.newPage();
  const faults = [];
  page.requested = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("request", (request) => page.requested.push(request.url()));
  t.after(async () => {
    await context.close();
    const foreign = page.requested.filter((url) => /^https?:\/\/(?!127\.0\.0\.1:)/.test(url));
    if (!faulty) assert.deepEqual([...faults, ...foreign], []);
  });
  await prepare?.(page);
  await page.goto(address);
  return page;
}

export const field = (within, name) => within.getByLabel(name, { exact: true });
export const commands = async (within) => {
  // After a slow redraw, Yew goes on from a timer.
  await within.locator(".answer").evaluate(() => new Promise((resolve) => setTimeout(resolve)));
  return within.locator(".shell.main pre").allTextContents();
};
export const lines = (request) => cliJson(["recommend"], request).steps.map((step) => step.command);

export async function copied(page, button) {
  await button.click();
  await page.getByRole("button", { name: /^Copied/ }).waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

export async function assertAccessible(page, selector = "html") {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate((selector) => globalThis.axe.run(selector, { preload: false }), selector);
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    [],
  );
}

/** A log of about 5 MB whose last line is `error`. */
export function largeLog(error) {
  const line = (index) =>
    `libtool: compile:  gcc -DHAVE_CONFIG_H -I../../include -O3 -c part${index}.c -fPIC -o part.o\n`;
  return Array.from({ length: 60_000 }, (_, index) => line(index)).join("") + error;
}
