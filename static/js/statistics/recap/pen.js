// @ts-check
// Text and shapes on a canvas. The browser shapes the text, so names in any script come out as they do on a page.

/** @typedef {{size: number, colour: string, weight?: number, align?: CanvasTextAlign, width?: number}} Style */

const SMALLEST_SHARE = 0.75;

export class Pen {
  /** @param {CanvasRenderingContext2D} context */
  constructor(context) {
    this.context = context;
    this.family = getComputedStyle(document.body).fontFamily;
  }

  /**
   * Centred on `y`. Text that is wider than the style allows is made smaller, and then cut short.
   * @param {string} words @param {number} x @param {number} y @param {Style} style
   */
  write(words, x, y, style) {
    const { size, colour, align = "left", width = Infinity } = style;
    const share = Math.min(1, Math.max(SMALLEST_SHARE, width / this.measure(words, style)));
    const fitted = { ...style, size: Math.floor(size * share) };
    const shown = this.measure(words, fitted) > width ? this.cut(words, width) : words;
    Object.assign(this.context, { fillStyle: colour, textAlign: align, textBaseline: "alphabetic" });
    this.context.fillText(shown, x, y + 0.35 * fitted.size);
  }

  /** Also takes up the style's font. @param {string} words @param {Style} style */
  measure(words, { size, weight = 400 }) {
    this.context.font = `${weight} ${size}px ${this.family}`;
    return this.context.measureText(words).width;
  }

  /** A letter keeps its marks, and an emoji the parts that are joined to it. @param {string} words @param {number} width */
  cut(words, width) {
    const letters = words.match(/\P{M}(?:\p{M}|\p{Emoji_Modifier}|\u200d\P{M})*/gu) ?? [];
    while (letters.length > 1 && this.context.measureText(`${letters.join("")}…`).width > width) letters.pop();
    return `${letters.join("")}…`;
  }

  /** @param {number} x @param {number} y @param {number} width @param {number} height @param {string} colour */
  box(x, y, width, height, colour, radius = 0) {
    const { context } = this;
    context.fillStyle = colour;
    context.beginPath();
    context.moveTo(x + radius, y);
    context.arcTo(x + width, y, x + width, y + height, radius);
    context.arcTo(x + width, y + height, x, y + height, radius);
    context.arcTo(x, y + height, x, y, radius);
    context.arcTo(x, y, x + width, y, radius);
    context.fill();
  }

  /** Drawn, since a font might make it an emoji. @param {number} x @param {number} y @param {number} size @param {string} colour */
  spade(x, y, size, colour) {
    const { context } = this;
    context.save();
    context.translate(x, y);
    context.scale(size / 100, size / 100);
    context.fillStyle = colour;
    context.fill(
      new Path2D(
        "M50 0C38 20 6 36 6 60c0 22 26 28 39 13-1 12-5 20-12 27h34c-7-7-11-15-12-27 13 15 39 9 39-13C94 36 62 20 50 0z",
      ),
    );
    context.restore();
  }
}
