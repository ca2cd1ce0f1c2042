// A classic script in the head, so that the chosen theme is in place before the first paint.
(() => {
  const root = document.documentElement;

  /** @param {string | null | undefined} theme "light" or "dark"; anything else follows the device. */
  function apply(theme) {
    if (theme === "light" || theme === "dark") root.dataset.theme = theme;
    else delete root.dataset.theme;
    for (const button of document.querySelectorAll("[data-theme-choice]")) {
      const chosen = button.getAttribute("data-theme-choice") === (root.dataset.theme ?? "auto");
      button.setAttribute("aria-pressed", String(chosen));
    }
  }

  document.addEventListener("click", ({ target }) => {
    const theme = target instanceof Element && target.getAttribute("data-theme-choice");
    if (!theme) return;
    apply(theme);
    try {
      localStorage.setItem("theme", theme);
    } catch {
      // Storage is blocked, so the choice lasts for this page only.
    }
  });
  document.addEventListener("DOMContentLoaded", () => apply(root.dataset.theme));
  addEventListener("storage", ({ key, newValue }) => key === "theme" && apply(newValue));

  try {
    apply(localStorage.getItem("theme"));
  } catch {
    // Storage is blocked, so the device decides.
  }
})();
