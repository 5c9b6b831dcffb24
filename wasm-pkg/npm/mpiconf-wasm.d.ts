// Stands for the glue that the build writes for browsers, so that the source type-checks without a build.
import type { init } from "./api.cjs";

export * from "./mpiconf-wasm.cjs";
export default function load(options: { module_or_path: Parameters<typeof init>[0] }): Promise<unknown>;
