// The browser's own storage, which may be full, forbidden or damaged. Play goes on without it.

/** @typedef {"localStorage" | "sessionStorage"} Store The second lasts as long as its tab. */

/** @template T @param {string} key @param {T} fallback @param {Store} store @returns {T} */
export function recall(key, fallback, store = "localStorage") {
  try {
    const value = JSON.parse(window[store].getItem(key) ?? "null");
    return value?.constructor === fallback?.constructor ? value : fallback;
  } catch {
    return fallback;
  }
}

/**
 * An empty list is not kept, so finished games leave nothing behind.
 * @param {string} key @param {unknown} value @param {Store} store
 */
export function remember(key, value, store = "localStorage") {
  try {
    if (Array.isArray(value) && !value.length) window[store].removeItem(key);
    else window[store].setItem(key, JSON.stringify(value));
  } catch {
    // It lasts until the page closes.
  }
}
