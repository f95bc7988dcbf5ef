// For a game that has evaluations: the graph of White's chances, and the count of the mistakes.
import { attempt } from "../attempt.js";
import { button, byId, fill, make, svgElement } from "../dom.js";
import { language, MISTAKES, say } from "../words/say.js";

/** @import { Side } from "gounki" */
/** @import { Cause, Workbench } from "../state/workbench.js" */

export class ReviewResults {
  #bench;
  #graph = byId("graph");
  #pointer = make("span", { className: "pointer" });
  /** @type {number[]} The start and the moves of the main line, which the graph shows evenly. */
  #nodes = [];
  /** The left edge and the width of the plot, in fractions of the picture's width. */
  #plot = { left: 0, width: 1 };

  /** @param {Workbench} bench */
  constructor(bench) {
    this.#bench = bench;
    this.#graph.onclick = ({ clientX }) => {
      const picture = this.#graph.getBoundingClientRect();
      const share = ((clientX - picture.left) / picture.width - this.#plot.left) / this.#plot.width;
      bench.goTo(this.#nodes[Math.round(Math.min(Math.max(share, 0), 1) * (this.#nodes.length - 1))]);
    };
  }

  /** It gives nothing if the evaluations make no graph. */
  #picture() {
    const { library, source, outline } = this.#bench;
    const evaluated = this.#nodes.filter((node) => outline.nodes[node].commands.some(({ name }) => name === "eval"));
    if (evaluated.length < this.#nodes.length / 2) return undefined;
    return attempt(() => library.pictures(source, { graph: true, boardOnly: true, background: "none", language: language() })[0]);
  }

  /**
   * A count of one side's mistakes of one kind, which leads to each of them in turn.
   * @param {Side} side
   * @param {(typeof MISTAKES)[number]} kind
   */
  #count(side, kind) {
    const bench = this.#bench;
    const { nodes } = bench.outline;
    const found = this.#nodes.filter((node) => nodes[node].move?.side === side && nodes[node].glyphs.includes(kind.glyph));
    const goToNext = () => bench.goTo(found.find((node) => node > bench.node) ?? found[0]);
    const count = Object.assign(button(String(found.length), goToNext, kind.name), { title: say("nextOfThese") });
    return make("td", {}, found.length ? count : "0");
  }

  #draw() {
    const { nodes } = this.#bench.outline;
    this.#nodes = this.#bench.lineFrom(0).filter((node) => node === 0 || nodes[node].move);
    const picture = this.#picture();
    byId("mistakes").hidden = this.#graph.hidden = !picture;
    if (!picture) return;
    const [left, top, width, height] = picture.box;
    this.#plot = { left, width };
    Object.assign(this.#pointer.style, { top: `${100 * top}%`, height: `${100 * height}%` });
    fill(this.#graph, svgElement(picture.text), this.#pointer);
    const heading = make("tr", {}, make("td"), ...MISTAKES.map(({ name }) => make("th", { scope: "col" }, say(name))));
    const row = (/** @type {Side} */ side) =>
      make("tr", {}, make("th", { scope: "row" }, say(side)), ...MISTAKES.map((kind) => this.#count(side, kind)));
    fill(byId("mistakes"), heading, row("white"), row("black"));
  }

  /** @param {Cause} cause */
  update(cause) {
    if (cause !== "view") this.#draw();
    if (this.#graph.hidden) return;
    // In a variation, the pointer stands where that leaves the main line.
    let { node } = this.#bench;
    while (!this.#nodes.includes(node)) node = this.#bench.outline.nodes[node].parent ?? 0;
    const share = this.#nodes.indexOf(node) / (this.#nodes.length - 1);
    this.#pointer.style.left = `${100 * (this.#plot.left + share * this.#plot.width)}%`;
  }
}
