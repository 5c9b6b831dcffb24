// The wizard as a page of its own, with the request in the address's fragment.

import { mount } from "./host.js";
import { store, stored } from "./session.js";

/** Where the tab keeps the newest fragment. The address gets it a moment later, which a reload may not wait for. */
const NEWEST = `mpiconf ${location.pathname} fragment`;

/** @returns {string[]} the fragment's parameters, each as `key=value` */
function parameters() {
  return [...new URLSearchParams(location.hash.slice(1))].map(([key, value]) => `${key}=${value}`);
}

/**
 * Escapes only what would break a parameter, so that links stay readable.
 * @param {string} parameter
 */
function escaped(parameter) {
  return encodeURIComponent(parameter).replace(/%(3D|40|2F|3A|24)/g, decodeURIComponent);
}

/** The field that the newest history entry was typed in. A whole value is one step back, not one for each key. */
let typedIn = "";

/** @type {import("./mpiconf-web.js").Host["changed"]} */
function changed(parameters, field) {
  const fragment = `#${parameters.map(escaped).join("&")}`;
  store(NEWEST, fragment);
  // A history entry takes the browser a third of a frame, which the answer need not wait for.
  setTimeout(record, 0, fragment, field);
}

/**
 * @param {string} fragment
 * @param {string} field
 */
function record(fragment, field) {
  if (fragment === location.hash) return;
  history[field && field === typedIn ? "replaceState" : "pushState"](null, "", fragment);
  typedIn = field;
}

const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
const newest = arrival?.type === "reload" && stored(NEWEST);
if (newest) history.replaceState(null, "", newest);
store(NEWEST, location.hash);
addEventListener("popstate", () => store(NEWEST, location.hash));

const root = /** @type {HTMLElement} */ (document.getElementById("wizard"));
mount(root, { name: "page", parameters, changed }).then((wizard) => {
  addEventListener("popstate", () => {
    typedIn = "";
    wizard?.load(parameters());
  });
});
