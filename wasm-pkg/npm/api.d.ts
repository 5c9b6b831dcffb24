export * from "./api.cjs";
export { init as default } from "./api.cjs";
