import load, * as wasm from "./mpiconf-wasm.js";

let ready = false;

/** @type {typeof import("./api.cjs").init} */
export async function init(source) {
  await load({ module_or_path: source });
  ready = true;
}

export default init;

/**
 * @template {unknown[]} Arguments, Result
 * @param {(...values: Arguments) => Result} call
 * @returns {(...values: Arguments) => Result}
 */
function afterInit(call) {
  return (...values) => {
    if (!ready) throw new Error("mpiconf is not loaded yet: await init() first");
    return call(...values);
  };
}

export const catalog = afterInit(wasm.catalog);
export const check = afterInit(wasm.check);
export const detect = afterInit(wasm.detect);
export const explain = afterInit(wasm.explain);
export const exportAs = afterInit(wasm.exportAs);
export const recommend = afterInit(wasm.recommend);
