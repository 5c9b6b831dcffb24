// Keeps a wizard's input over a reload, in the storage that a browser drops with the tab.

/** @import { Host } from "./mpiconf-web.js" */

/** The most bytes of attachments to keep. A tab has about five million characters, and the host page may need some. */
const FILES_LIMIT = 1000000;

/**
 * @param {string} name tells a wizard from the page's others
 * @returns {Pick<Host, "keep" | "keptSession" | "keptFiles">}
 */
export function session(name) {
  const key = `mpiconf ${location.pathname} ${name}`;
  const filesKey = `${key} files`;
  /** @type {File[] | undefined} */
  let attached;
  return {
    async keep(session, files) {
      store(key, session);
      if (attached?.length === files.length && attached.every((file, index) => file === files[index])) return;
      attached = files;
      let room = FILES_LIMIT;
      const small = files.filter((file) => file.size <= room && (room -= file.size) >= 0);
      const packed = await Promise.all(small.map(pack)).catch(() => []);
      if (attached === files) store(filesKey, JSON.stringify(packed));
    },
    keptSession: () => stored(key) ?? "",
    keptFiles: () => JSON.parse(stored(filesKey) ?? "[]").map(unpack),
  };
}

/**
 * @param {File} file
 * @returns {Promise<[string, string]>} its name, and its bytes in base 64
 */
function pack(file) {
  const reader = new FileReader();
  reader.readAsDataURL(file);
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve([file.name, String(reader.result).replace(/^[^,]*,?/, "")]);
    reader.onerror = reject;
  });
}

/** @param {[string, string]} packed */
function unpack([name, bytes]) {
  return new File([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))], name);
}

/**
 * Storage may be full or forbidden. The wizard then works as ever, until a reload.
 * @param {string} key
 * @param {string} value
 */
export function store(key, value) {
  try {
    sessionStorage.setItem(key, value);
  } catch {
    // What is out of date must not come back in its place.
    if (stored(key) !== null) sessionStorage.removeItem(key);
  }
}

/** @param {string} key */
export function stored(key) {
  try {
    return sessionStorage.getItem(key);
  } catch {
    return null;
  }
}
