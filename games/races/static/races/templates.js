// Copies of the page's `<template>` elements, and their parts.

/** A copy of the element in a `<template>`. @param {string} id */
export function stamp(id) {
  const { content } = /** @type {HTMLTemplateElement} */ (document.getElementById(id));
  return /** @type {HTMLElement} */ (content.firstElementChild?.cloneNode(true));
}

/** @param {Element} parent @param {string} name */
export const field = (parent, name) =>
  /** @type {HTMLElement} */ (parent.querySelector(`.${name}`));

/** Leaves the same text alone, so that nothing is laid out again. @param {Element} parent @param {Record<string, string | number>} texts By class. */
export function fill(parent, texts) {
  for (const [name, text] of Object.entries(texts)) {
    const element = field(parent, name);
    if (element.textContent !== String(text)) element.textContent = String(text);
  }
}
