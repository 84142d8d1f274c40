// @ts-check
// How to play, opened from set-up. Going back, rather than on to a new set-up, finds all that was typed.
// Not a module, so that it is listening before there is a link to tap.
addEventListener("click", (event) => {
  if (!(event.target instanceof Element && event.target.closest("[data-back]"))) return;
  if (history.length < 2 || !document.referrer.startsWith(location.origin)) return;
  event.preventDefault();
  history.back();
});
