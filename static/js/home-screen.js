// @ts-check
// Not a module: those run after the page shows, and one tap on a download before then strands the icon.
addEventListener("click", (event) => {
  const isIcon = "standalone" in navigator && navigator.standalone;
  const link = isIcon && event.target instanceof Element && event.target.closest("a[href*='/export.']");
  if (!(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  import("./downloads.js").then(({ offerDownload }) => offerDownload(link.href));
});
