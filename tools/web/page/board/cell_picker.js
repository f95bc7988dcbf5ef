// Lets a person point at any cell of a picture, or drag from one to another. The keyboard's arrows
// and Enter do the same as a tap.
import { make } from "../dom.js";

/** @import { BoardGrid } from "../../../../lib/book/web/script/move_entry.js" */
/** @typedef {{x: number, y: number, name: string}} Cell */

/** @param {BoardGrid} grid */
const sizeOf = ({ view: [left, bottom, right, top] }) => [right - left + 1, top - bottom + 1];

/**
 * @param {BoardGrid} grid
 * @param {number} index The cell's place in the picture, in reading order.
 * @returns {Cell}
 */
function cellOf({ view: [left, bottom, right, top], flipped, columns }, index) {
  const [column, row] = [index % (right - left + 1), Math.floor(index / (right - left + 1))];
  const [x, y] = flipped ? [right - column, bottom + row] : [left + column, top - row];
  return { x, y, name: `${columns[x]}${y + 1}` };
}

/**
 * @param {HTMLElement} frame
 * @param {BoardGrid} grid
 * @param {MouseEvent} event
 */
export function cellUnder(frame, grid, { clientX, clientY }) {
  const picture = frame.getBoundingClientRect();
  const [left, top, width, height] = grid.box;
  const [columns, rows] = sizeOf(grid);
  const column = Math.floor((((clientX - picture.left) / picture.width - left) / width) * columns);
  const row = Math.floor((((clientY - picture.top) / picture.height - top) / height) * rows);
  return column >= 0 && column < columns && row >= 0 && row < rows ? cellOf(grid, row * columns + column) : undefined;
}

export class CellPicker {
  #layer = make("div", { className: "cell-picker", role: "toolbar", hidden: true });
  /** @type {BoardGrid | undefined} */
  #grid;
  /** @type {HTMLButtonElement[]} In reading order. */
  #buttons = [];
  /** @type {Cell | undefined} */
  #pressed;

  /**
   * @param {HTMLElement} frame Holds the picture, and is exactly as large.
   * @param {(from: Cell, to: Cell) => void} onPick For a tap, both are the same cell.
   */
  constructor(frame, onPick) {
    const layer = frame.appendChild(this.#layer);
    const under = (/** @type {MouseEvent} */ event) => this.#grid && cellUnder(frame, this.#grid, event);
    layer.onpointerdown = (event) => (this.#pressed = event.button === 0 ? under(event) : undefined);
    layer.onpointerup = (event) => {
      const [from, to] = [this.#pressed, under(event)];
      this.#pressed = undefined;
      if (from && to) onPick(from, to);
    };
    layer.onclick = ({ detail, target }) => {
      const isByKeyboard = detail === 0 && target instanceof HTMLButtonElement;
      const cell = isByKeyboard && this.#grid && cellOf(this.#grid, this.#buttons.indexOf(target));
      if (cell) onPick(cell, cell);
    };
    layer.onkeydown = (event) => this.#pressKey(event);
  }

  /** @param {KeyboardEvent} event */
  #pressKey(event) {
    if (!this.#grid || !(event.target instanceof HTMLButtonElement)) return;
    const [columns] = sizeOf(this.#grid);
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!step) return;
    event.preventDefault();
    const next = this.#buttons[this.#buttons.indexOf(event.target) + step] ?? event.target;
    event.target.tabIndex = -1;
    next.tabIndex = 0;
    next.focus();
  }

  /**
   * @param {BoardGrid} grid
   * @param {string} label What picking a cell does.
   * @param {(cell: Cell) => {label: string, isChosen?: boolean}} describe
   */
  show(grid, label, describe) {
    const [columns, rows] = sizeOf(grid);
    const [left, top, width, height] = grid.box.map((share) => `${100 * share}%`);
    this.#grid = grid;
    Object.assign(this.#layer, { hidden: false, ariaLabel: label });
    Object.assign(this.#layer.style, { left, top, width, height, gridTemplate: `repeat(${rows}, 1fr) / repeat(${columns}, 1fr)` });
    if (this.#buttons.length !== columns * rows) {
      this.#buttons = Array.from({ length: columns * rows }, (_, i) => make("button", { type: "button", tabIndex: i ? -1 : 0 }));
      this.#layer.replaceChildren(...this.#buttons);
    }
    this.#buttons.forEach((button, index) => {
      const cell = cellOf(grid, index);
      const described = describe(cell);
      button.dataset.cell = cell.name;
      button.ariaLabel = described.label;
      button.classList.toggle("chosen", Boolean(described.isChosen));
    });
  }

  hide() {
    this.#layer.hidden = true;
  }
}
