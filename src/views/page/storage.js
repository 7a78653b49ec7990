// What outlasts a reload. A browser may refuse storage or run out of it, and the page then works on.

/** @typedef {'localStorage' | 'sessionStorage'} Store for the whole browser, or for this tab */

/**
 * @param {Store} store
 * @param {string} key
 * @returns {any} null if there is nothing
 */
export function recall(store, key) {
  try {
    return JSON.parse(window[store].getItem(`sysyc:${key}`) ?? 'null');
  } catch {
    return null;
  }
}

/**
 * @param {Store} store
 * @param {string} key
 * @param {unknown} value null to forget the key
 * @returns {boolean} whether it was kept
 */
export function remember(store, key, value) {
  try {
    if (value === null) window[store].removeItem(`sysyc:${key}`);
    else window[store].setItem(`sysyc:${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * The keys of the browser's store that start so.
 * @param {string} start
 */
export function rememberedKeys(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(`sysyc:${start}`));
    return keys.map((key) => key.slice('sysyc:'.length));
  } catch {
    return [];
  }
}
