// @ts-check
// How to play, opened from set-up. Going back, rather than on to a new set-up, finds all that was typed.
for (const link of document.querySelectorAll("[data-back]")) {
  link.addEventListener("click", (event) => {
    if (history.length < 2 || !document.referrer.startsWith(location.origin)) return;
    event.preventDefault();
    history.back();
  });
}
