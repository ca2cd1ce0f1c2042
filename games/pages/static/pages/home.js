// A tab left open overnight offers the new day's deals.
document.querySelector(".next-deal")?.addEventListener("elapsed", () => location.reload());
