// Sends the table's settings with the form, so that the new account has them on every device.

const field = /** @type {HTMLInputElement} */ (document.querySelector("[name=settings]"));

field.form?.addEventListener("submit", () => {
  try {
    field.value = localStorage.getItem("table-settings") ?? "";
  } catch {
    // Storage is blocked, so there are none.
  }
});
