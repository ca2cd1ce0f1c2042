/**
 * `<button data-copy="ID">` copies the text of the input or textarea with that id, which may be
 * hidden. With `data-share` too, a touch device opens its share sheet instead. Where neither is
 * possible, the field is shown with its text selected, to copy by hand.
 */

import { _ } from "./language.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

/**
 * @param {Element} button
 * @param {Field} field
 * @returns {Promise<string>} What to tell the player.
 */
async function handOver(button, field) {
  const text = field.value;
  if (button.hasAttribute("data-share") && matchMedia("(pointer: coarse)").matches) {
    try {
      await navigator.share({ text });
      return _("Shared.");
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return "";
    }
  }
  try {
    await navigator.clipboard.writeText(text);
    return _("Copied.");
  } catch {
    field.hidden = false;
    field.classList.remove("visually-hidden");
    field.focus();
    field.setSelectionRange(0, text.length);
    return _("Copy the selected text by hand.");
  }
}

/**
 * The live region after a button. It is emptied first, so that a second press is announced too.
 * @param {Element} button
 */
function emptyStatus(button) {
  let status = button.nextElementSibling;
  if (!status?.matches(".copy-status")) {
    status = Object.assign(document.createElement("span"), { className: "copy-status" });
    status.setAttribute("role", "status");
    button.after(status);
  }
  status.textContent = "";
  return status;
}

document.addEventListener("click", async (event) => {
  const button = event.target instanceof Element && event.target.closest("[data-copy]");
  if (!button) return;
  event.preventDefault();
  const field = /** @type {Field} */ (
    document.getElementById(button.getAttribute("data-copy") ?? "")
  );
  const status = emptyStatus(button);
  status.textContent = await handOver(button, field);
});
