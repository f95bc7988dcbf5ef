// The moves of the game: the main line in two columns, with comments and variations between rows.
import { byId, make, scrollWithin } from "../dom.js";
import { evaluationInWords, glyphSign, language, MISTAKES, moveInWords, say } from "../words/say.js";

/** @import { Outline, OutlineNode } from "gounki" */
/** @import { Cause, Workbench } from "../state/workbench.js" */

/**
 * A part of the list. It is built again only if its key has changed.
 * @typedef {{key: string, build: () => HTMLElement}} Row
 */

/** About the height of a row. */
const ROW_PIXELS = 36;

/** @param {OutlineNode} node */
const isSecondOfPair = ({ move }) => Boolean(move?.number.endsWith("..."));

/** @param {OutlineNode} node */
const lookOf = (node) => `${moveInWords(node)} ${node.commands.length ? evaluationInWords(node) : ""}`;

export class MoveList {
  #bench;
  #box = byId("move-list");
  /** @type {string[]} */
  #keys = [];
  /** @type {Outline | undefined} */
  #shown;
  #frameRequest = 0;

  /** @param {Workbench} bench */
  constructor(bench) {
    this.#bench = bench;
    this.#box.onclick = ({ target }) => {
      const node = target instanceof Element ? target.closest("button")?.dataset.node : undefined;
      if (node) bench.goTo(Number(node));
    };
  }

  get #nodes() {
    return this.#bench.outline.nodes;
  }

  /**
   * @param {number} index
   * @param {{withNumber?: boolean, withEvaluation?: boolean}} parts
   */
  #moveButton(index, { withNumber, withEvaluation }) {
    const node = this.#nodes[index];
    const mistake = MISTAKES.find(({ glyph }) => node.glyphs.includes(glyph));
    const name = node.move ? node.move.name + node.glyphs.map(glyphSign).join("") : "◇";
    const evaluation = withEvaluation && evaluationInWords(node);
    const button = make(
      "button",
      { tabIndex: -1, className: mistake?.name ?? "", ariaLabel: moveInWords(node) },
      withNumber && node.move ? `${node.move.number}\u00A0${name}` : name,
      evaluation && make("small", {}, evaluation),
    );
    button.dataset.node = String(index);
    return button;
  }

  /** @param {number} index */
  #comments(index) {
    return this.#nodes[index].comments.map((comment) => make("span", { className: "comment", dir: "auto" }, comment));
  }

  /**
   * The first nodes of the variations that branch off before a node, or after the end of its line.
   * @param {number} index
   */
  #branches(index) {
    const { parent, next, children } = this.#nodes[index];
    const above = parent === null ? undefined : this.#nodes[parent];
    const before = above?.next === index ? above.children.slice(1) : [];
    return next === null ? [...before, ...children] : before;
  }

  /**
   * @param {number} first
   * @returns {HTMLElement}
   */
  #variation(first) {
    const line = make("div", { className: "variation" });
    let isInterrupted = true;
    for (const index of this.#bench.lineFrom(first)) {
      const node = this.#nodes[index];
      const notes = [...this.#comments(index), ...this.#branches(index).map((branch) => this.#variation(branch))];
      const withNumber = isInterrupted || !isSecondOfPair(node);
      if (node.move || node.commands.length || node.next === null) line.append(this.#moveButton(index, { withNumber }));
      line.append(...notes);
      isInterrupted = notes.length > 0;
    }
    return line;
  }

  /**
   * @param {(number | undefined)[]} pair
   * @returns {Row}
   */
  #pairRow(pair) {
    const { move } = this.#nodes[pair[0] ?? pair[1] ?? 0];
    const cell = (/** @type {number | undefined} */ index) =>
      index === undefined ? make("span", { ariaHidden: "true" }, "…") : this.#moveButton(index, { withEvaluation: true });
    return {
      key: pair.map((index) => index && `${index} ${lookOf(this.#nodes[index])}`).join("\n"),
      build: () => make("div", { className: "pair" }, make("span", { ariaHidden: "true" }, move?.number.replace(/\.+$/, "")), ...pair.map(cell)),
    };
  }

  /**
   * @param {number} index
   * @returns {Row[]}
   */
  #noteRows(index) {
    const branches = this.#branches(index);
    const { comments, next } = this.#nodes[index];
    if (!comments.length && !branches.length) return [];
    // Nodes are in the order of the text, so those of the variations come before the next move.
    const inside = branches.length ? this.#nodes.slice(branches[0], next ?? undefined) : [];
    const key = JSON.stringify([comments, branches, inside.map((node) => [lookOf(node), node.comments, node.children, node.next])]);
    const build = () => make("div", { className: "notes" }, ...this.#comments(index), ...branches.map((branch) => this.#variation(branch)));
    return [{ key, build }];
  }

  #rows() {
    const { unplayed, result } = this.#bench.outline;
    const line = this.#bench.lineFrom(0).slice(1);
    const rows = this.#noteRows(0);
    for (let at = 0; at < line.length; at++) {
      const [index, following] = [line[at], line.at(at + 1)];
      const notes = this.#noteRows(index);
      const isSecond = isSecondOfPair(this.#nodes[index]);
      if (!isSecond && !notes.length && following !== undefined && isSecondOfPair(this.#nodes[following])) {
        rows.push(this.#pairRow([index, following]), ...this.#noteRows(following));
        at++;
      } else {
        rows.push(this.#pairRow(isSecond ? [undefined, index] : [index]), ...notes);
      }
    }
    const rest = unplayed.map(({ text }) => text);
    const buildRest = () => make("p", { className: "unplayed", title: say("unplayed") }, make("mark", {}, rest[0]), ` ${rest.slice(1).join(" ")}`);
    if (rest.length) rows.push({ key: rest.join(" "), build: buildRest });
    if (result !== "*") rows.push({ key: result, build: () => make("p", { className: "result" }, result) });
    return rows;
  }

  #showRows() {
    const rows = this.#rows();
    const keys = rows.map(({ key }) => language() + key);
    const old = [...this.#box.children];
    rows.forEach((row, i) => {
      if (i >= old.length) this.#box.append(row.build());
      else if (keys[i] !== this.#keys[i]) old[i].replaceWith(row.build());
    });
    for (const row of old.slice(rows.length)) row.remove();
    this.#keys = keys;
  }

  /** On a phone, the list's foot may be below the screen. Blank space there lets the last row be scrolled into sight. */
  #padFoot() {
    const box = this.#box;
    const { maxHeight, paddingBottom } = getComputedStyle(box);
    const inSight = innerHeight - box.getBoundingClientRect().top;
    const isCutOff = inSight >= ROW_PIXELS && inSight < Math.min(box.scrollHeight - parseFloat(paddingBottom), parseFloat(maxHeight));
    box.style.paddingBottom = isCutOff ? `${parseFloat(maxHeight) - inSight}px` : "";
  }

  /** @param {Cause} cause */
  update(cause) {
    const { outline, node } = this.#bench;
    const hadFocus = this.#box.contains(document.activeElement);
    if (outline !== this.#shown || cause === "open") this.#showRows();
    this.#shown = outline;
    for (const marked of this.#box.querySelectorAll("button[tabindex='0']")) Object.assign(marked, { tabIndex: -1, ariaCurrent: null });
    const current = this.#box.querySelector(`[data-node="${node}"]`);
    const stop = current ?? this.#box.querySelector("button");
    if (stop instanceof HTMLElement) {
      Object.assign(stop, { tabIndex: 0, ariaCurrent: current ? "step" : null });
      if (hadFocus) stop.focus({ preventScroll: true });
    }
    // Measuring waits for the next frame, in which the page is laid out in any case.
    cancelAnimationFrame(this.#frameRequest);
    this.#frameRequest = requestAnimationFrame(() => {
      this.#padFoot();
      if (current) scrollWithin(this.#box, current);
      else if (node === 0) this.#box.scrollTop = 0;
    });
  }
}
