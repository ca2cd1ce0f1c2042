// The site's styles and scripts against MDN's record of what the oldest supported iPhone has.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { parse, walk } from "css-tree";
import ts from "typescript";

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const OLDEST_IOS = 15.4;

/** What that phone lacks, and why the site can do without it there. */
const SPARED = {
  "@container": "long names wrap in their column instead; iOS zooms pages, not their text",
  "container-type": "as @container",
  cursor: "a finger has none",
  "Document.fullscreenElement": "as Document.fullscreenEnabled",
  "Document.fullscreenEnabled": "the big screen then offers no button for it",
  "Element.requestFullscreen": "as Document.fullscreenEnabled",
  "forced-color-adjust": "iOS has no forced colours",
  "Navigator.vibrate": "sound.js asks first, and the switch is not offered",
  "Navigator.wakeLock": "awake.js asks first, and the screen dims as usual",
  "WakeLock.request": "as Navigator.wakeLock",
  "overflow: clip": "follows `overflow: hidden`",
  "overscroll-behavior": "the table has nothing to scroll",
  resize: "a text box keeps its size",
  "text-wrap": "headings wrap in the ordinary way",
  "user-select": "follows -webkit-user-select",
};

function isLacking(feature) {
  const support = feature?.__compat?.support.safari_ios;
  const suffices = ({ version_added: since, prefix, alternative_name, flags }) =>
    since &&
    parseFloat(since.replace("≤", "")) <= OLDEST_IOS &&
    !(prefix || alternative_name || flags);
  return Boolean(support) && ![support].flat().some(suffices);
}

/** MDN files functions and units at various depths under `css.types`. */
function typeNamed(name, within = css.types) {
  const nested = Object.entries(within).flatMap(([key, each]) =>
    key === "__compat" ? [] : [each],
  );
  return within[name] ?? nested.map((each) => typeNamed(name, each)).find(Boolean);
}

function unitNamed(unit) {
  const family = { d: "dynamic", s: "small", l: "large" }[unit.match(/^([dsl])v/)?.[1]];
  if (family) return css.types.length[`viewport_percentage_units_${family}`];
  return css.types.length[unit.startsWith("cq") ? "container_query_length_units" : unit];
}

/** The name of a node of a style sheet, with MDN's entry for it. */
function styleFeature(node, property) {
  const { type, name } = node;
  if (type === "Declaration") return [node.property, css.properties[node.property]];
  if (type === "Atrule") return [`@${name}`, css["at-rules"][name]];
  if (type.startsWith("Pseudo")) return [`:${name}`, css.selectors[name]];
  if (type === "NestingSelector") return ["nesting", css.selectors.nesting];
  if (type === "FeatureRange") return ["range syntax", css["at-rules"].media.range_syntax];
  if (type === "Function") return [`${name}()`, typeNamed(name)];
  if (type === "Dimension") return [node.unit, unitNamed(node.unit)];
  if (node.value === "/" && property === "content")
    return ["alt text", css.properties.content.alt_text];
  if (type !== "Identifier") return [];
  return [`${property}: ${name}`, css.properties[property]?.[name]];
}

function lackingInStyles(text) {
  const found = [];
  walk(parse(text, { parseCustomProperty: true }), function (node) {
    const [name, feature] = styleFeature(node, this.declaration?.property);
    if (isLacking(feature)) found.push(name);
  });
  return found;
}

/** The type checker says whose member a name is, which is how MDN files it. */
function scriptFeature(node, checker) {
  if (ts.isClassStaticBlockDeclaration(node))
    return ["static block", javascript.classes.static.initialization_blocks];
  if (ts.isRegularExpressionLiteral(node) && /\(\?<[=!]/.test(node.text))
    return ["lookbehind", javascript.regular_expressions.lookbehind_assertion];
  if (!ts.isIdentifier(node)) return [];
  const declared = checker.getSymbolAtLocation(node)?.declarations?.[0];
  if (!declared?.getSourceFile().fileName.includes("/typescript/lib/")) return [];
  const name = node.text;
  const owner = declared.parent.name?.text?.replace(/^Readonly|Constructor$/, "");
  if (!owner) return [name, api[name] ?? javascript.builtins[name] ?? api.Window[name]];
  return [`${owner}.${name}`, (api[owner] ?? javascript.builtins[owner])?.[name]];
}

function lackingInScripts(files) {
  const program = ts.createProgram(files, {
    allowJs: true,
    target: ts.ScriptTarget.ESNext,
    types: [],
  });
  const checker = program.getTypeChecker();
  return files.map((file) => {
    const found = [];
    (function visit(node) {
      const [name, feature] = scriptFeature(node, checker);
      if (isLacking(feature)) found.push(name);
      ts.forEachChild(node, visit);
    })(program.getSourceFile(file));
    return found;
  });
}

const sources = (extension) => ts.sys.readDirectory(`${ROOT}games`, [extension]);
const isSpared = (name) => name in SPARED || name.split(": ")[0] in SPARED;
const unspared = (file, names) =>
  names.filter((name) => !isSpared(name)).map((name) => `${file}: ${name}`);

test("the styles need nothing that the oldest iPhone lacks", () => {
  const tooNew = "a { align-items: safe center; color: color-mix(in srgb, red, blue); top: 1lh }";
  assert.deepEqual(lackingInStyles(tooNew), ["align-items: safe", "color-mix()", "lh"]);
  const faults = sources(".css").flatMap((file) =>
    unspared(file, lackingInStyles(readFileSync(file, "utf8"))),
  );
  assert.deepEqual(faults, []);
});

test("the scripts need nothing that the oldest iPhone lacks", () => {
  const files = sources(".js");
  const [tooNew, ...found] = lackingInScripts([`${ROOT}tests/js/too-new.js`, ...files]);
  assert.deepEqual(tooNew, ["Array.toSorted", "HTMLFormElement.requestSubmit", "lookbehind"]);
  assert.deepEqual(
    files.flatMap((file, index) => unspared(file, found[index])),
    [],
  );
});
