// The element <mpiconf-wizard>.

import { mount } from "./host.js";

/** Settles when any wizard nears the screen. The wasm is then fetched, and the others cost nothing more. */
const wanted = Promise.withResolvers();

/** @returns {HTMLLinkElement} a link rather than inline styles, which a strict Content-Security-Policy blocks */
function stylesheet() {
  const link = document.createElement("link");
  link.rel = "stylesheet";
  link.href = new URL("wizard.css", import.meta.url).href;
  return link;
}

class MpiconfWizard extends HTMLElement {
  async connectedCallback() {
    if (this.shadowRoot) return;
    const shadow = this.attachShadow({ mode: "open" });
    // The host sees only this element as the target of a key, and would take typing for its shortcuts.
    for (const type of ["keydown", "keypress", "keyup"]) {
      shadow.addEventListener(type, (event) => event.stopPropagation());
    }
    const link = stylesheet();
    const styled = new Promise((resolve) => (link.onload = link.onerror = resolve));
    const root = document.createElement("div");
    root.textContent = "Loading the mpiconf wizard…";
    shadow.append(link, root);

    const near = new IntersectionObserver((seen) => seen.some((one) => one.isIntersecting) && wanted.resolve(null), {
      rootMargin: "600px",
    });
    near.observe(root);
    await Promise.all([wanted.promise, styled]);
    near.disconnect();
    await mount(root, { parameters: [...this.attributes].map(({ name, value }) => `${name}=${value}`) });
  }
}

if (!customElements.get("mpiconf-wizard")) customElements.define("mpiconf-wizard", MpiconfWizard);
