// Keeps the screen on while nobody touches it, where the browser allows that.

export function stayAwake() {
  // The lock is lost whenever the page is hidden, and is refused on a low battery.
  const ask = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
  document.addEventListener("visibilitychange", ask);
  void ask();
}
