// Loads the wizard's wasm, and lends it the parts of the browser that are shorter to drive from JavaScript.

/** @import { Host, Wizard } from "./mpiconf-web.js" */

/** @type {Promise<typeof import("./mpiconf-web.js")> | undefined} */
let loaded;

function load() {
  return (loaded ??= import("./mpiconf-web.js").then(async (wasm) => {
    await wasm.default();
    return wasm;
  }));
}

/**
 * Replaces what `root` holds with a wizard, or with why there can be none.
 * @param {HTMLElement} root
 * @param {{ parameters: string[], changed?: Host["changed"] }} page only the stand-alone page follows changes
 * @returns {Promise<Wizard | undefined>}
 */
export async function mount(root, { parameters, changed }) {
  try {
    const wasm = await load();
    const host = { embedded: !changed, changed: changed ?? (() => {}), check: checker(), copy, copyLink, save };
    return new wasm.Wizard(root, parameters, host);
  } catch (error) {
    const message = document.createElement("p");
    message.role = "alert";
    message.textContent =
      `The mpiconf wizard could not load its WebAssembly (${error}). Reload the page. If that fails, the site must ` +
      "serve the .wasm file, and its Content-Security-Policy must allow 'wasm-unsafe-eval'.";
    root.replaceChildren(message);
    return undefined;
  }
}

/** @returns {Host["check"]} a check that runs in a worker, one call at a time */
function checker() {
  /** @type {Worker | undefined} */
  let worker;
  return async (text, parameters) => {
    try {
      const running = (worker ??= new Worker(new URL("./worker.js", import.meta.url), { type: "module" }));
      return await new Promise((resolve, reject) => {
        running.onmessage = ({ data }) => (data ? resolve(data) : reject(new Error("the worker failed")));
        running.onerror = reject;
        running.postMessage({ text, parameters });
      });
    } catch {
      // A page may forbid workers, and never starts one from another origin.
      worker?.terminate();
      worker = undefined;
      return (await load()).check(new Uint8Array(await text.arrayBuffer()), parameters);
    }
  };
}

/** @type {Host["copy"]} */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch (error) {
    // Pages served over plain HTTP, as intranets often are, have only the old way.
    /** @param {ClipboardEvent} event */
    const fill = (event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    if (!copied) throw error;
  }
}

/** @type {Host["copyLink"]} */
function copyLink() {
  return copy(location.href);
}

/** @type {Host["save"]} */
function save(name, text) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([text]));
  link.click();
  URL.revokeObjectURL(link.href);
}
