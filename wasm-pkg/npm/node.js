export { catalog, check, detect, explain, exportAs, init, init as default, recommend } from "./node.cjs";
