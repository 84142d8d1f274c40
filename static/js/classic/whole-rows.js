// @ts-check
// A sheet that opens at its latest hand would have its top row sliced by its heading. This moves that row out of sight.
(function () {
  var holder = /** @type {HTMLElement} */ (document.getElementById("board"));

  function tidy() {
    var table = /** @type {HTMLTableElement | null} */ (holder.querySelector(".sheet table"));
    if (!table) return;
    table.style.marginBottom = "";
    var edge = table.rows[0].cells[0].getBoundingClientRect().bottom;
    for (var place = 1; place < table.rows.length - 1; place++) {
      var row = table.rows[place].getBoundingClientRect();
      if (row.top < edge - 1 && row.bottom > edge) {
        table.style.marginBottom = row.bottom - edge + "px";
        return;
      }
    }
  }

  new MutationObserver(tidy).observe(holder, { childList: true });
  addEventListener("resize", tidy);
  addEventListener("load", tidy);
})();
