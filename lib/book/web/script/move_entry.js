// Lets a person enter one move on a picture of a board, by tapping, dragging or with the keyboard.
// It knows no rules: it is given the legal moves with their steps, and gives back the one that was
// chosen. It imports nothing, and its look is in move_entry.css.
//
//     const entry = new MoveEntry({ frame, hint, buttons, words, onMove: (move) => play(move) });
//     entry.offer(legalMoves, grid);
//
// A stone takes one tap. A stack is tapped and then its target, or each of its drops in turn. Where
// a cell could be either, a second tap on it moves the whole stack, and so does dragging it there.
// With the keyboard, the arrows choose a cell, Enter taps it, and Escape puts a stack down.

/**
 * A gk_step of <gounki/board.h>, as gk_board_trace() gives it, with the same numbers.
 * @typedef {[kind: number, x: number, y: number, shape: number]} MoveStep
 */

/**
 * @typedef {object} LegalMove
 * @property {string} name What a button for this move says, such as "g2-g2" or "Pass".
 * @property {MoveStep[]} steps A pass has none, and is offered as a button.
 */

/**
 * Where the cells are in the picture.
 * @typedef {object} BoardGrid
 * @property {[left: number, top: number, width: number, height: number]} box The cells in view, in
 *   fractions of the frame's width and height. A crossing counts as the cell around it.
 * @property {[left: number, bottom: number, right: number, top: number]} view The x and y of the
 *   first and last cells in view.
 * @property {string[]} columns The name of each column of the whole board.
 * @property {boolean} flipped Whether the board is seen from the side of its last row.
 */

/**
 * The phrases that are shown or read out. "{cell}" stands for a cell's name.
 * @typedef {object} EntryWords
 * @property {string} board "Your move"
 * @property {string} pick "Pick up {cell}"
 * @property {string} move "Move to {cell}"
 * @property {string} drop "Drop a piece on {cell}"
 * @property {string} exit "Off the board"
 * @property {string} askTarget "Tap where it goes."
 * @property {string} askDrop "Tap the next drop."
 * @property {string} askWhole "Tap {cell} again to move the whole stack, or tap the next drop."
 */

/**
 * @template {LegalMove} Move
 * @typedef {object} EntryOptions
 * @property {HTMLElement} frame Holds the picture, an svg element, and is exactly as large. The
 *   entry appends an element of its own, which must stay when the picture is replaced.
 * @property {HTMLElement} hint Gets what to do next while a stack is held, and is empty otherwise.
 * @property {HTMLElement} buttons Gets a button for each move that can be finished with no more cells.
 * @property {EntryWords} words
 * @property {(move: Move) => void} onMove Gets one of the objects that were offered. Nothing more
 *   can be entered until offer() is called again. The marks stay until then, or until withdraw().
 */

const STEP = { from: 0, over: 1, to: 2, drop: 3, exit: 4, place: 5, capture: 6 };
const SHAPE_NAMES = ["square", "circle", "stone"];
/** All that lies beyond the edge is one target, which has this key. A cell's key is "x,y". */
const EXIT = "exit";
/** How far the pointer must go, in pixels, before a press becomes a drag. */
const DRAG_DISTANCE = 6;

/** @param {MoveStep} step */
const keyOf = ([kind, x, y]) => (kind === STEP.exit ? EXIT : `${x},${y}`);

/** @param {LegalMove} move */
const stepsToTap = (move) =>
  move.steps.filter(([kind]) => kind !== STEP.over && kind !== STEP.capture);

/** @template {LegalMove} Move */
export class MoveEntry {
  /** @type {EntryOptions<Move>} */
  #options;
  /** The element that lies over the cells in view. */
  #layer = document.createElement("div");
  /** @type {BoardGrid} */
  #grid = { box: [0, 0, 1, 1], view: [0, 0, 0, 0], columns: [], flipped: false };
  /** @type {{move: Move, taps: MoveStep[]}[]} */
  #offered = [];
  /** @type {string[]} The keys that have been tapped for this move. */
  #tapped = [];
  /** @type {Map<string, HTMLButtonElement>} */
  #cells = new Map();
  /** @type {WeakMap<HTMLButtonElement, string>} What each button was last given to show. */
  #looks = new WeakMap();
  /** The key of the cell that Tab leads to. */
  #cursor = "";
  /** Whether the latest press became a drag or was on no button, so that its click does not count. */
  #ignoresClick = false;

  /** @param {EntryOptions<Move>} options */
  constructor(options) {
    this.#options = options;
    const layer = options.frame.appendChild(this.#layer);
    options.frame.classList.add("move-entry-frame");
    options.hint.setAttribute("aria-live", "polite");
    layer.className = "move-entry";
    layer.tabIndex = -1;
    layer.setAttribute("role", "toolbar");
    layer.setAttribute("aria-label", options.words.board);
    layer.addEventListener("pointerdown", (event) => this.#watchForDrag(event));
    layer.addEventListener("keydown", (event) => this.#pressKey(event));
    layer.addEventListener("click", (event) => {
      const key = event.target instanceof HTMLElement ? event.target.dataset.key : undefined;
      const byKeyboard = event.detail === 0;
      if (byKeyboard || !this.#ignoresClick) this.#tap(key ?? "", byKeyboard);
    });
  }

  /**
   * Waits for one of these moves. Of moves that take the same taps, the first is chosen.
   * @param {readonly Move[]} moves
   * @param {BoardGrid} grid
   */
  offer(moves, grid) {
    const [left, top, width, height] = grid.box.map((share) => `${100 * share}%`);
    Object.assign(this.#layer.style, { left, top, width, height });
    this.#grid = grid;
    this.#layer.style.setProperty("--columns", String(this.#columnCount));
    this.#layer.style.setProperty("--rows", String(this.#rowCount));
    const byTaps = new Map();
    for (const move of moves) {
      const taps = stepsToTap(move);
      const keys = taps.map(keyOf).join(" ");
      if (!byTaps.has(keys)) byTaps.set(keys, { move, taps });
    }
    this.#offered = [...byTaps.values()];
    this.#hold([]);
  }

  /** Stops waiting for a move, and takes all marks off the picture. */
  withdraw() {
    this.offer([], this.#grid);
  }

  /** Takes the keyboard's focus. */
  focus() {
    this.#moveCursor(this.#cursor, true);
  }

  /**
   * Marks the cells of a move as refused, until the next tap or offer.
   * @param {LegalMove} move
   */
  markRefused(move) {
    for (const step of stepsToTap(move)) {
      const mark = this.#layer.appendChild(document.createElement("span"));
      mark.className = "refused";
      this.#place(mark, step);
    }
  }

  // ---- What can be tapped ----

  /** The moves that begin with the taps so far. */
  #fitting() {
    return this.#offered.filter(({ taps }) =>
      this.#tapped.every((key, i) => taps[i] && keyOf(taps[i]) === key),
    );
  }

  /** The move that the taps so far make up, if any. */
  #finished() {
    return this.#fitting().find(({ taps }) => taps.length === this.#tapped.length)?.move;
  }

  /** The steps that can come next. A second tap on a stack puts it down, so that is never one. */
  #nextSteps() {
    const steps = this.#fitting().flatMap(({ taps }) => taps.slice(this.#tapped.length).slice(0, 1));
    return steps.filter((step) => keyOf(step) !== this.#tapped.at(-1));
  }

  /** The first step of each move that picks up a stack. */
  #origins() {
    return this.#offered.flatMap(({ taps }) => (taps[0]?.[0] === STEP.from ? [taps[0]] : []));
  }

  /**
   * @param {string} key
   * @param {boolean} byKeyboard
   */
  #tap(key, byKeyboard) {
    const tapped = this.#tapped;
    const finished = this.#finished();
    const isHere = (/** @type {MoveStep} */ step) => keyOf(step) === key;
    this.#cursor = key || this.#cursor;
    if (this.#nextSteps().some(isHere)) this.#goOn(key, false, byKeyboard);
    else if (key === tapped.at(-1) && finished) this.#choose(finished);
    else if (key === tapped.at(-1)) this.#hold(tapped.slice(0, -1));
    else this.#hold(this.#origins().some(isHere) ? [key] : []);
  }

  /**
   * Adds a tap on one of the next steps.
   * @param {string} key
   * @param {boolean} stops Whether a move that ends here is chosen even if another goes further.
   * @param {boolean} byKeyboard
   */
  #goOn(key, stops, byKeyboard) {
    this.#tapped = [...this.#tapped, key];
    const finished = this.#finished();
    const [next] = this.#nextSteps();
    this.#cursor = byKeyboard && next && !finished ? keyOf(next) : key;
    if (finished && (stops || !next)) this.#choose(finished);
    else this.#hold(this.#tapped);
  }

  /** @param {Move} move */
  #choose(move) {
    this.#offered = [];
    this.#tapped = [];
    this.#options.onMove(move);
  }

  // ---- Drawing ----

  get #columnCount() {
    return this.#grid.view[2] - this.#grid.view[0] + 1;
  }

  get #rowCount() {
    return this.#grid.view[3] - this.#grid.view[1] + 1;
  }

  /**
   * Counts from the top left of the picture.
   * @param {MoveStep} step
   */
  #columnAndRow([, x, y]) {
    const [left, bottom, right, top] = this.#grid.view;
    return this.#grid.flipped ? [right - x, y - bottom] : [x - left, top - y];
  }

  /** @param {MoveStep} step */
  #cellName([kind, x, y]) {
    return kind === STEP.exit ? EXIT : `${this.#grid.columns[x]}${y + 1}`;
  }

  /**
   * @param {HTMLElement} element
   * @param {MoveStep} step
   */
  #place(element, step) {
    const [column, row] = this.#columnAndRow(step);
    element.dataset.cell = this.#cellName(step);
    element.dataset.edge = step[0] !== STEP.exit ? "" : row < 0 ? "top" : "bottom";
    element.style.setProperty("--column", String(column));
    element.style.setProperty("--row", String(row));
  }

  /**
   * Gives each cell that can be tapped its step, its classes and its label.
   * @returns {Map<string, {step: MoveStep, classes: Set<string>, label: string}>}
   */
  #describeCells() {
    const { words } = this.#options;
    const cells = new Map();
    /** @type {(step: MoveStep, classes: string[], phrase: string) => void} */
    const add = (step, classes, phrase) => {
      const [column, row] = this.#columnAndRow(step);
      const inView = column >= 0 && column < this.#columnCount && row >= 0 && row < this.#rowCount;
      if (!inView && step[0] !== STEP.exit) return;
      const all = new Set([...(cells.get(keyOf(step))?.classes ?? []), ...classes]);
      const label = phrase.replace("{cell}", this.#cellName(step));
      cells.set(keyOf(step), { step, classes: all, label });
    };
    for (const step of this.#origins()) add(step, ["origin"], words.pick);
    const longest = this.#fitting().sort((a, b) => b.taps.length - a.taps.length)[0];
    const held = longest?.taps.slice(0, this.#tapped.length) ?? [];
    for (const step of held)
      if (step[0] === STEP.from) add(step, ["held"], words.pick);
      else add(step, ["held", `dropped-${SHAPE_NAMES[step[3]]}`], words.drop);
    if (held.length && this.#finished()) add(held[held.length - 1], ["confirm"], words.move);
    // Where a cell is the target of a move and of a drop, it is labelled as the move's.
    for (const step of this.#nextSteps().sort((a, b) => b[0] - a[0])) {
      if (step[0] === STEP.place) add(step, ["vacant"], "{cell}");
      if (step[0] === STEP.exit) add(step, ["target"], words.exit);
      if (step[0] === STEP.drop) add(step, ["target", `drop-${SHAPE_NAMES[step[3]]}`], words.drop);
      if (step[0] === STEP.to) add(step, ["target", "whole"], words.move);
    }
    return cells;
  }

  /**
   * Sets the taps so far, and shows what can follow them.
   * @param {string[]} tapped
   */
  #hold(tapped) {
    const { buttons } = this.#options;
    const focused = [this.#layer, buttons].some((part) => part.contains(document.activeElement));
    this.#tapped = tapped;
    this.#layer.classList.toggle("holding", tapped.length > 0);
    for (const mark of this.#layer.querySelectorAll(".refused")) mark.remove();
    this.#showCells();
    this.#showHintAndButtons();
    this.#moveCursor(this.#cells.has(this.#cursor) ? this.#cursor : this.#keysInOrder()[0], focused);
  }

  /** A button that is still wanted is kept, since a finger may be on it. */
  #showCells() {
    const wanted = this.#describeCells();
    for (const [key, button] of this.#cells) {
      if (wanted.has(key)) continue;
      button.remove();
      this.#cells.delete(key);
    }
    for (const [key, { step, classes, label }] of wanted) {
      const button = this.#cells.get(key) ?? this.#layer.appendChild(document.createElement("button"));
      this.#cells.set(key, button);
      const className = [...classes].join(" ");
      const look = `${this.#columnAndRow(step)} ${this.#cellName(step)} ${className} ${label}`;
      if (this.#looks.get(button) === look) continue;
      this.#looks.set(button, look);
      this.#place(button, step);
      button.type = "button";
      button.dataset.key = key;
      button.className = className;
      button.textContent = key === EXIT ? label : "";
      button.setAttribute("aria-label", label);
      button.ariaPressed = classes.has("origin") ? String(classes.has("held")) : null;
    }
  }

  #showHintAndButtons() {
    const { hint, buttons, words } = this.#options;
    const count = this.#tapped.length;
    const last = this.#tapped.at(-1) ?? "";
    const phrase = count === 1 ? words.askTarget : this.#finished() ? words.askWhole : words.askDrop;
    const cell = this.#cells.get(last)?.dataset.cell ?? "";
    hint.textContent = count ? phrase.replace("{cell}", cell) : "";

    // These are a pass, a stack that stops here, and a stack that rebounds to where it stands.
    const ready = this.#fitting().filter(({ taps }) =>
      taps.slice(count).every((step) => keyOf(step) === last),
    );
    buttons.replaceChildren(
      ...ready.map(({ move }) => {
        const button = document.createElement("button");
        button.type = "button";
        button.textContent = move.name;
        button.addEventListener("click", () => this.#choose(move));
        return button;
      }),
    );
  }

  // ---- The keyboard ----

  /** @param {string} key */
  #positionOf(key) {
    const style = this.#cells.get(key)?.style;
    return ["--column", "--row"].map((name) => Number(style?.getPropertyValue(name)));
  }

  /** The cells that the arrows visit, in reading order. Other stacks are left out while one is held. */
  #keysInOrder() {
    return [...this.#cells]
      .filter(([, button]) => !this.#tapped.length || button.matches(".held, .target"))
      .map(([key]) => ({ key, position: this.#positionOf(key) }))
      .sort((a, b) => a.position[1] - b.position[1] || a.position[0] - b.position[0])
      .map(({ key }) => key);
  }

  /**
   * @param {string | undefined} key
   * @param {boolean} focus
   */
  #moveCursor(key, focus) {
    this.#cursor = key ?? this.#cursor;
    for (const [other, button] of this.#cells) {
      const tabIndex = other === key ? "0" : "-1";
      if (button.getAttribute("tabindex") !== tabIndex) button.setAttribute("tabindex", tabIndex);
    }
    if (focus) (this.#cells.get(this.#cursor) ?? this.#layer).focus({ preventScroll: true });
  }

  /**
   * The nearest cell in the next row that has any.
   * @param {1 | -1} down
   */
  #cellInNextRow(down) {
    const [column, row] = this.#positionOf(this.#cursor);
    const ahead = this.#keysInOrder().map((key) => {
      const [x, y] = this.#positionOf(key);
      return { key, rows: (y - row) * down, columns: Math.abs(x - column) };
    });
    return ahead
      .filter(({ rows }) => rows > 0)
      .sort((a, b) => a.rows - b.rows || a.columns - b.columns)[0]?.key;
  }

  /**
   * A key that is used is marked with preventDefault().
   * @param {KeyboardEvent} event
   */
  #pressKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || !this.#cells.size) return;
    if (event.target instanceof HTMLElement) this.#cursor = event.target.dataset.key ?? this.#cursor;
    if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
      const keys = this.#keysInOrder();
      const place = keys.indexOf(this.#cursor) + (event.key === "ArrowLeft" ? -1 : 1);
      this.#moveCursor(keys.at(place % keys.length), true);
    } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      this.#moveCursor(this.#cellInNextRow(event.key === "ArrowUp" ? -1 : 1) ?? this.#cursor, true);
    } else if (event.key === "Escape" && this.#tapped.length) {
      this.#cursor = this.#tapped[0];
      this.#hold([]);
    } else {
      return;
    }
    event.preventDefault();
  }

  // ---- Dragging ----

  /** @param {PointerEvent} event */
  #keyUnder({ clientX, clientY }) {
    const box = this.#layer.getBoundingClientRect();
    const column = Math.floor(((clientX - box.left) / box.width) * this.#columnCount);
    const row = Math.floor(((clientY - box.top) / box.height) * this.#rowCount);
    const edge = row < 0 ? "top" : row >= this.#rowCount ? "bottom" : undefined;
    if (edge) return this.#cells.get(EXIT)?.dataset.edge === edge ? EXIT : "";
    const [left, bottom, right, top] = this.#grid.view;
    return this.#grid.flipped ? `${right - column},${bottom + row}` : `${left + column},${top - row}`;
  }

  /**
   * Makes a copy of what the picture shows in the cell of the stack that is held.
   * @returns {HTMLElement}
   */
  #makeDragImage() {
    const image = document.createElement("span");
    const picture = this.#options.frame.querySelector("svg");
    const cell = this.#cells.get(this.#tapped[0])?.getBoundingClientRect();
    image.className = "dragged";
    if (picture && cell) {
      const { left, top, width, height } = picture.getBoundingClientRect();
      const copy = image.appendChild(/** @type {SVGElement} */ (picture.cloneNode(true)));
      copy.style.cssText = `position: absolute; max-width: none; max-height: none; margin: 0;
        left: ${left - cell.left}px; top: ${top - cell.top}px; width: ${width}px; height: ${height}px`;
    }
    return this.#layer.appendChild(image);
  }

  /** @param {PointerEvent} down */
  #watchForDrag(down) {
    const button = down.target;
    // A phone gives a tap to the nearest button, so a tap on a stone would put another one beside it.
    this.#ignoresClick = !this.#tapped.length && !this.#cells.has(this.#keyUnder(down));
    if (!(button instanceof HTMLElement) || !down.isPrimary || down.button !== 0) return;
    const key = button.dataset.key ?? "";
    const before = this.#tapped;
    const goesOn = key === before.at(-1);
    if (!goesOn && !button.matches(".origin")) return;
    const offered = this.#offered;
    const listeners = new AbortController();
    /** @type {HTMLElement | undefined} */
    let image;

    const follow = (/** @type {PointerEvent} */ event) => {
      const distance = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
      if (!event.isPrimary || (!image && distance < DRAG_DISTANCE)) return;
      if (!image) this.#hold(goesOn ? before : [key]);
      image ??= this.#makeDragImage();
      this.#ignoresClick = true;
      const { left, top } = this.#layer.getBoundingClientRect();
      image.style.translate = `${event.clientX - left}px ${event.clientY - top}px`;
      const under = this.#keyUnder(event);
      for (const [other, cell] of this.#cells) cell.classList.toggle("under", other === under);
    };

    const letGo = (/** @type {PointerEvent} */ event) => {
      if (!event.isPrimary) return;
      listeners.abort();
      image?.remove();
      this.#layer.querySelector(".under")?.classList.remove("under");
      if (!image || offered !== this.#offered) return;
      const under = event.type === "pointerup" ? this.#keyUnder(event) : "";
      if (under === key) {
        // The finger slipped a little during a tap.
        this.#tapped = before;
        this.#tap(key, false);
      } else if (this.#nextSteps().some((step) => keyOf(step) === under)) {
        this.#goOn(under, true, false);
      } else {
        this.#hold(this.#tapped);
      }
    };

    const until = { signal: listeners.signal };
    document.addEventListener("pointermove", follow, until);
    document.addEventListener("pointerup", letGo, until);
    document.addEventListener("pointercancel", letGo, until);
  }
}
