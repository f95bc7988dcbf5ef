// Shows the library's pictures of a board in a frame, one after another. Most shapes of a position
// are in the next one too, so only those that differ are made anew.
import { svgElement } from "../dom.js";

export class BoardPicture {
  #frame;
  #svg = svgElement("<svg></svg>");
  /** The opening tag and the title of the picture that is shown. */
  #head = "";
  /** @type {Map<string, Element[]>} The elements that are shown, by their text. */
  #elements = new Map();

  /** @param {HTMLElement} frame */
  constructor(frame) {
    this.#frame = frame;
  }

  /** @param {string} text SVG in which each element starts a line. Its one group is left out. */
  show(text) {
    const [, openingTag, title, ...lines] = text.replace(/<g>\n|\n<\/g>\n<\/svg>\n/g, "").split(/\n(?=<[a-z])/);
    if (openingTag + title !== this.#head) this.#startEmpty(openingTag + title);
    const kept = lines.map((line) => this.#elements.get(line)?.shift());
    const added = [...svgElement(`<svg>${lines.filter((_, i) => !kept[i]).join("")}</svg>`).children];
    for (const unused of [...this.#elements.values()].flat()) unused.remove();

    let next = this.#svg.firstElementChild;
    this.#elements.clear();
    lines.forEach((line, i) => {
      const element = kept[i] ?? added.shift();
      if (!element) return;
      if (element === next) next = element.nextElementSibling;
      else this.#svg.insertBefore(element, next);
      this.#elements.set(line, [...(this.#elements.get(line) ?? []), element]);
    });
  }

  /** @param {string} head */
  #startEmpty(head) {
    this.#svg.remove();
    this.#svg = svgElement(`${head}</svg>`);
    this.#head = head;
    this.#elements.clear();
    this.#frame.prepend(this.#svg);
    const { width, height } = this.#svg.viewBox.baseVal;
    this.#frame.parentElement?.style.setProperty("--board-shape", String(width / height));
  }
}
