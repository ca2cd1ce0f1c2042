// A tab left open overnight offers the new day's deals.
document.addEventListener("elapsed", () => location.reload());
