// Which command a key stands for, on any keyboard layout.

/** @typedef {Pick<KeyboardEvent, "key" | "code" | "shiftKey">} Keystroke */

/** What a US keyboard types in this key's place. @param {Keystroke} keystroke */
function typedInUS({ code, shiftKey }) {
  if (code === "Slash" && shiftKey) return "?";
  return { Minus: "-", Equal: "=" }[code] ?? code.match(/^(?:Key|Digit)(.)$/)?.[1].toLowerCase();
}

/** The commands that a key may mean, likeliest first. @param {Keystroke} keystroke */
function meanings(keystroke) {
  const { key, code, shiftKey } = keystroke;
  const [typed, placed] = [key.toLowerCase(), typedInUS(keystroke)];
  // French and Czech keyboards type signs and letters where the digits are printed.
  if (code.startsWith("Digit")) return shiftKey ? [typed, placed] : [placed, typed];
  if (/^[a-z]$/.test(typed)) return [typed];
  // A Latin layout has every letter somewhere, so its other keys must not stand in for them.
  // Hebrew's apostrophe is the one Latin sign that takes the place of a letter we use.
  const isLatin = /^[\p{Script=Latin}!-~]$/u.test(typed) && !(typed === "'" && code === "KeyW");
  return isLatin && code.startsWith("Key") ? [typed] : [typed, placed];
}

/**
 * A key counts as what it types, or else as what a US keyboard has in its place.
 * @param {Keystroke} keystroke
 * @param {string[]} commands Values of `KeyboardEvent.key`, in lower case.
 * @returns {string | undefined} One of the commands.
 */
export const commandOf = (keystroke, commands) =>
  meanings(keystroke).find((meaning) => meaning && commands.includes(meaning));

/**
 * The same, but Ctrl, Cmd and Alt leave a key to the browser, except for undo (`z`) and redo (`y`).
 * @param {Keystroke & Pick<KeyboardEvent, "ctrlKey" | "metaKey" | "altKey">} keystroke
 * @param {string[]} commands
 */
export function shortcutOf(keystroke, commands) {
  const { ctrlKey, metaKey, altKey, shiftKey } = keystroke;
  const command = altKey ? undefined : commandOf(keystroke, commands);
  if (!ctrlKey && !metaKey) return command;
  if (command === "z") return shiftKey ? "y" : "z";
  return command === "y" && ctrlKey ? "y" : undefined;
}
