// Checks a large text away from the page, so that typing stays smooth.

import init, { check } from "./mpiconf-web.js";

const ready = init();

addEventListener("message", async (/** @type {MessageEvent<{ text: Blob, parameters: string[] }>} */ { data }) => {
  try {
    await ready;
    postMessage(check(new Uint8Array(await data.text.arrayBuffer()), data.parameters));
  } catch {
    // The page then tries for itself, and reports what goes wrong.
    postMessage(null);
  }
});
