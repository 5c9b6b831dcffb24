// The boundary of web/src/browser/mod.rs, whose glue the build writes to mpiconf-web.js.
// A parameter is written `key=value`.

export interface Host {
  /** Whether the parameters are an element's attributes, and the address is another's. */
  embedded: boolean;
  /** The request has changed: by typing in `field`, unless that is empty. */
  changed(parameters: string[], field: string): void;
  /** Runs `check` without blocking the page. */
  check(text: Blob, parameters: string[]): Promise<Uint8Array>;
  copy(text: string): Promise<void>;
  copyLink(): Promise<void>;
  /** Offers a file to download. */
  save(name: string, text: string): void;
}

export class Wizard {
  constructor(root: Element, parameters: string[], host: Host);
  /** Shows another request. */
  load(parameters: string[]): void;
}

/** The outcome of a check, packed for a wizard to unpack. */
export function check(text: Uint8Array, parameters: string[]): Uint8Array;

export default function init(): Promise<unknown>;
