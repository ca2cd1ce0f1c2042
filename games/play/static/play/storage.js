// The browser's own storage, which may be full, forbidden or damaged. Play goes on without it.

/** @template T @param {string} key @param {T} fallback @returns {T} */
export function recall(key, fallback) {
  try {
    const value = JSON.parse(localStorage.getItem(key) ?? "null");
    return value?.constructor === fallback?.constructor ? value : fallback;
  } catch {
    return fallback;
  }
}

/** An empty list is not kept, so finished games leave nothing behind. @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    if (Array.isArray(value) && !value.length) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // It lasts until the page closes.
  }
}
