// @ts-check
// Shows the recap's picture, with every way of passing it on that this browser has.
import { phrase } from "../../words.js";
import { pictureOf } from "./picture.js";

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

const recap = JSON.parse(part("recap").textContent ?? "");
const canvas = pictureOf(recap);
const save = /** @type {HTMLAnchorElement} */ (part("save-picture"));
const image = Object.assign(new Image(canvas.width, canvas.height), {
  src: canvas.toDataURL("image/png"),
  alt: phrase("The results and standings of %(date)s. The same follows as text.", { date: recap.date }),
});

save.href = image.src;
save.hidden = Reflect.get(navigator, "standalone") === true; // It would leave iOS's home-screen app with no way back.
save.classList.add("primary");
part("pictured").append(image);
part("pictured").hidden = false;

/** Made now: Safari shares and copies only what is ready at the tap. @param {Blob | null} blob */
function offer(blob) {
  const files = blob ? [new File([blob], save.download, { type: blob.type })] : [];
  part("copy-picture").onclick = async () => (part("picture-hint").textContent = await copy(blob));
  if (!blob || !navigator.canShare?.({ files })) return;
  Object.assign(part("send-picture"), { hidden: false, onclick: () => navigator.share({ files }).catch(() => {}) });
  save.classList.remove("primary");
}

/** Returns what to say. @param {Blob | null} blob */
async function copy(blob) {
  if (blob && navigator.clipboard?.write) {
    const writing = navigator.clipboard.write([new ClipboardItem({ [blob.type]: blob })]);
    if (await writing.then(() => true).catch(() => false)) return phrase("The picture is copied.");
  }
  return copyAsSelection()
    ? phrase("Copied. If your chat will not paste it, press and hold the picture, or save it.")
    : phrase("This browser cannot copy it from here. Press and hold the picture, or save it.");
}

/** Plain http has no clipboard API. This copies a scrap of page with the picture in it, which not every app takes. */
function copyAsSelection() {
  const [range, selection] = [document.createRange(), getSelection()];
  range.selectNode(image);
  selection?.removeAllRanges();
  selection?.addRange(range);
  const isCopied = document.execCommand("copy");
  selection?.removeAllRanges();
  return isCopied;
}

canvas.toBlob(offer, "image/png");
