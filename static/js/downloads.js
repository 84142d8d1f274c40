// @ts-check
// An icon on iOS's home screen has no Back button, and a download takes over its one window for good.
// So the file goes to the share sheet instead. Plain http has none, and there Safari must fetch it.
import { button, element, say } from "./dom.js";
import { phrase } from "./words.js";

/** @type {(address: string, signal: AbortSignal) => Promise<File | null>} */
async function fileAt(address, signal) {
  try {
    const response = await fetch(address, { signal });
    const disposition = response.headers.get("Content-Disposition") ?? "";
    const [, name] = /filename\*?=(?:utf-8''|")([^"]+)/.exec(disposition) ?? [];
    const blob = await response.blob();
    return name ? new File([blob], decodeURIComponent(name), { type: blob.type }) : null;
  } catch {
    return null;
  }
}

/** @type {(address: string) => Promise<void>} */
export async function offerDownload(address) {
  const [words, giveUp] = [element("p", "", phrase("Getting the file…")), new AbortController()];
  const close = button("wide", () => dialog.close(), phrase("Done"));
  const dialog = element("dialog", "", element("h2", "", phrase("Download")), words, close);
  dialog.setAttribute("aria-label", phrase("Download"));
  words.setAttribute("role", "status");
  dialog.onclose = () => {
    giveUp.abort();
    dialog.remove();
  };
  document.body.append(dialog);
  dialog.showModal();

  const file = "canShare" in navigator ? await fileAt(address, giveUp.signal) : null;
  if (file && navigator.canShare({ files: [file] })) {
    say(words, file.name);
    // It needs a tap of its own: the first one has lapsed by now.
    const send = () => navigator.share({ files: [file] }).catch(() => {});
    return close.before(element("p", "", button("primary wide", send, phrase("Save or send it"))));
  }
  say(words, phrase("This app cannot save the file. Copy this address, and open it in Safari."));
  const field = Object.assign(element("input"), {
    value: address,
    readOnly: true,
    ariaLabel: phrase("The file’s address"),
  });
  field.onfocus = () => field.select();
  close.before(field);
}
