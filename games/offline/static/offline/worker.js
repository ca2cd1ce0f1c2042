// The service worker. Pages come from the network whenever it answers, and otherwise from a copy.
//
// A page is kept only after every file that it needs, and only if it is of this worker's release.
// The next release fetches its own copies before it takes over, and then deletes these.

/* global SITE -- views.py puts it before this file. */
/** @type {{static: string, home: string, practice: string, changesOfPlayer: string[]}} */
// @ts-expect-error As above.
const site = SITE;
/** The type checker knows the globals of a page, not those of a worker. @type {any} */
const worker = self;

const FILES = `files ${site.static}`; // With the offline page as a stranger gets it.
const PAGES = `pages ${site.static}`; // All are one player's.
const KEPT_PAGE_WAIT_MS = 5000;
const ROOT_WAIT_MS = 12_000; // A busy site may hold a request for ten seconds.
const FRESH_MS = 24 * 3_600_000;
const MARK = /id="offline-setup" data-player="(\w*)"/;
const NAMED_IN = {
  html: /="(\/static\/[^"]+\.(?:js|css|svg))"/g,
  js: /(?:^(?:import|export)\b[^;"]*|\bimport\()"(\.[^"]+)"/gm,
  css: /url\(["']?([^"':)#]+)["']?\)/g,
};

/**
 * Proxies and CDNs say so with many statuses, even 404 where they have no route to the site. The
 * site's own pages are shown as they are: its 503 retries by itself, and the others carry its policy.
 * @param {Response} response
 */
function isDown({ status, headers }) {
  if (status > 500) return !headers.has("Refresh");
  return [404, 408, 500].includes(status) && !headers.has("Content-Security-Policy");
}

let work = Promise.resolve();

/** Changes the caches one task at a time. One that fails is asked for again by the next page.
 * @param {() => Promise<unknown>} task */
function inTurn(task) {
  return (work = work.then(task).then(
    () => {},
    () => {},
  ));
}

/**
 * Keeps the files that a page names, and those that they name.
 * @param {string} html
 */
async function keepFilesOf(html) {
  const cache = await caches.open(FILES);
  const seen = new Set();

  /** @param {string} text @param {RegExp} pattern @param {string} base */
  const follow = (text, pattern, base) =>
    Promise.all([...text.matchAll(pattern)].map(([, path]) => keep(new URL(path, base).href)));

  /** @param {string} url @returns {Promise<void>} */
  async function keep(url) {
    if (seen.has(url)) return;
    seen.add(url);
    const kept = await cache.match(url, { ignoreVary: true });
    const response = kept ?? (await fetch(url));
    if (!response.ok) throw new Error(`${url} is missing`);
    if (!kept) await cache.put(url, response.clone());
    await follow(await response.text(), url.endsWith(".js") ? NAMED_IN.js : NAMED_IN.css, url);
  }

  await follow(html, NAMED_IN.html, location.href);
}

/** @param {string} name @param {string} path @param {string} html @param {Headers} sent */
async function keepPage(name, path, html, sent) {
  if (!html.includes(site.static)) throw new Error(`${path} is of another release`);
  await keepFilesOf(html);
  const headers = new Headers({ Player: MARK.exec(html)?.[1] ?? "", Kept: String(Date.now()) });
  for (const header of ["Content-Type", "Content-Security-Policy"])
    headers.set(header, sent.get(header) ?? "");
  const copy = new Response(html.replace(MARK, "$& data-kept"), { headers });
  await (await caches.open(name)).put(path, copy);
}

/** False if the site no longer has that page for this player. @param {string} name @param {string} path */
async function fetchPage(name, path) {
  const response = await fetch(path, { credentials: name === PAGES ? "same-origin" : "omit" });
  if (response.status >= 500 || isDown(response)) throw new Error(`${path} cannot be had just now`);
  if (!response.ok || response.redirected) return false;
  await keepPage(name, path, await response.text(), response.headers);
  return true;
}

/** @param {Request} request */
const pathOf = (request) => new URL(request.url).pathname;

/** Makes these the pages that are kept. @param {string[]} paths */
async function keepOnly(paths) {
  const cache = await caches.open(PAGES);
  for (const request of await cache.keys())
    if (!paths.includes(pathOf(request))) await cache.delete(request);
  for (const path of paths) {
    const keptAt = Number((await cache.match(path))?.headers.get("Kept"));
    if (!(Date.now() - keptAt < FRESH_MS) && !(await fetchPage(PAGES, path)))
      await cache.delete(path);
  }
}

/** Learns from a page whose browser this now is, and keeps it if it is a table.
 * @param {string} path @param {Response} response */
async function notePage(path, response) {
  const html = await response.text();
  const player = MARK.exec(html)?.[1];
  if (player === undefined) return;
  const cache = await caches.open(PAGES);
  const kept = await cache.matchAll();
  if (kept.some(({ headers }) => headers.get("Player") !== player)) await caches.delete(PAGES);
  if (player && response.ok && (html.includes('<script id="setup"') || path === site.home))
    await keepPage(PAGES, path, html, response.headers);
}

/** @param {any} event A FetchEvent. @returns {Promise<Response>} */
async function openPage(event) {
  const path = pathOf(event.request);
  /** @type {Promise<Response>} */
  const live = Promise.resolve(event.preloadResponse).then((sent) => sent ?? fetch(event.request));
  const noted = live.then((response) => {
    if (!response.headers.get("Content-Type")?.startsWith("text/html")) return undefined;
    const copy = response.clone();
    return inTurn(() => notePage(path, copy));
  });
  event.waitUntil(noted.catch(() => {}));

  // In a tunnel a request may hang rather than fail. The app opens at the root.
  const wait = path === "/" ? ROOT_WAIT_MS : KEPT_PAGE_WAIT_MS;
  const late = new Promise((resolve) => setTimeout(resolve, wait)).then(async () =>
    path === "/" || (await caches.match(path, { cacheName: PAGES })) ? null : live,
  );
  const response = await Promise.race([live, late]).catch(() => null);
  if (response && !isDown(response)) return response;
  return (
    (await caches.match(path, { cacheName: PAGES })) ??
    (await caches.match(site.home, { cacheName: PAGES })) ??
    (await caches.match(site.home, { cacheName: FILES })) ??
    live
  );
}

/** @param {Request} request */
async function startPractice(request) {
  const response = await fetch(request).catch(() => null);
  return response && !isDown(response) ? response : Response.redirect(site.home, 303);
}

/** @param {Request} request */
async function openFile(request) {
  const options = { cacheName: FILES, ignoreVary: true };
  return (await caches.match(request, options).catch(() => null)) ?? fetch(request);
}

const pageCaches = async () => (await caches.keys()).filter((name) => name.startsWith("pages "));

async function install() {
  if (!(await fetchPage(FILES, site.home))) throw new Error("There is no offline page");
  for (const name of await pageCaches())
    for (const request of await (await caches.open(name)).keys())
      await fetchPage(PAGES, pathOf(request));
  await worker.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys())
    if (name !== FILES && name !== PAGES) await caches.delete(name);
  // A page is then asked for while this worker is still waking.
  await worker.registration.navigationPreload?.enable();
  await worker.clients.claim();
}

async function forgetPlayer() {
  for (const name of await pageCaches()) await caches.delete(name);
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
worker.onmessage = (/** @type {any} */ event) =>
  event.waitUntil(inTurn(() => keepOnly(event.data)));
worker.onfetch = (/** @type {any} */ event) => {
  /** @type {Request} */
  const request = event.request;
  if (request.mode !== "navigate") {
    if (pathOf(request).startsWith(site.static)) event.respondWith(openFile(request));
  } else if (request.method === "GET") event.respondWith(openPage(event));
  else if (pathOf(request).startsWith(site.practice)) event.respondWith(startPractice(request));
  // At once, since the page that would name the next player may never arrive.
  else if (site.changesOfPlayer.includes(pathOf(request)))
    event.waitUntil(forgetPlayer().then(() => inTurn(forgetPlayer)));
};
