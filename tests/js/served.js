// The apps' static folders are served side by side, which they are not on disk. `npm test` loads this.

import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

export function resolve(specifier, context, next) {
  const path = specifier.startsWith(".") ? new URL(specifier, context.parentURL).href : "";
  const [, games, app, file] = path.match(/^(.*\/games)\/\w+\/static\/(\w+)\/(.*)$/) ?? [];
  return next(app ? `${games}/${app}/static/${app}/${file}` : specifier, context);
}

if (isMainThread) register(import.meta.url);
