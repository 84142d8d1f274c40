// @ts-check
// Reading the score aloud, by the browser's own voice. It lasts through rematches, and ends with the tab.

const STORED_AS = "scorekeeper:aloud";
const toggle = document.getElementById("aloud");
const isOn = () => toggle?.getAttribute("aria-pressed") === "true";

/** @type {(words: string) => void} */
export function speak(words) {
  if (!isOn()) return;
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { lang: document.documentElement.lang }));
}

/** @type {(beginning: () => void) => void} Safari speaks only if the first words come at a tap. */
export function offerSpeech(beginning) {
  if (!toggle || !window.speechSynthesis) return;
  toggle.hidden = false;
  toggle.onclick = () => {
    toggle.setAttribute("aria-pressed", String(!isOn()));
    toggle.closest(".menu")?.removeAttribute("open");
    if (isOn()) beginning();
    else speechSynthesis.cancel();
    withStorage(() => sessionStorage.setItem(STORED_AS, String(isOn())));
  };
  withStorage(() => toggle.setAttribute("aria-pressed", sessionStorage.getItem(STORED_AS) ?? "false"));
}

/** @type {(use: () => void) => void} */
function withStorage(use) {
  try {
    use();
  } catch {
    // It is blocked, so the choice lasts for this page.
  }
}
