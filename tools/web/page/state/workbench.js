// The game that is open. Its text is the only truth: the tree of moves, the position and the
// diagnostics are what the library reads from it, and every change on the board makes a new text.
import { attempt } from "../attempt.js";
import { messageOf, notify } from "../notice.js";
import { lossInWords, say } from "../words/say.js";
import { newId } from "./saved_games.js";

/** @import * as Gounki from "gounki" */
/** @import { SavedGame, SavedGames } from "./saved_games.js" */

/**
 * Why the views are to be updated: another game, a change by typing in the text, any other change,
 * a step of undo or redo, or only another position or look.
 * @typedef {"open" | "typing" | "change" | "undo" | "view"} Cause
 * @typedef {{update: (cause: Cause) => void}} View
 * @typedef {{id: string, text: string, node: number}} Snapshot
 */

/** The text stands in a narrow panel, which breaks long lines itself. */
export const TEXT_LAYOUT = /** @type {const} */ ({ layout: "lines", width: 0 });
/** What the library is given in place of an empty text: a game of Gounki with no moves. */
const EMPTY_RECORD = "---\n---\n";
const NO_RECORD = "nothing";
/** Changes of one group that follow each other within this time are undone together. */
const GROUP_MS = 1500;

/**
 * Drops the * that ends an unfinished game, since moves typed after it would start another game.
 * @param {string} text A record that the library wrote.
 */
const forTyping = (text) =>
  text
    .replace(/(^|\s)\*\s*$/, "")
    .replace(/^---\n---\s*(?=\d|$)/, "")
    .trimEnd()
    .replace(/.$/s, "$&\n");

export class Workbench {
  /** @type {View[]} */
  views = [];
  id = newId();
  text = "";
  /** The position on the board, as an index of the outline's nodes. */
  node = 0;
  flipped = false;
  /** @type {SavedGame["opponent"]} */
  opponent;
  /** @type {Gounki.Outline | undefined} */
  #outline;
  /** @type {Gounki.Diagnostic[] | undefined} */
  #diagnostics;
  /** @type {{node: number, position: Gounki.Position} | undefined} */
  #known;
  /** Whether a change has been shown, and the views still wait for their update. */
  #owesUpdate = false;
  /** @type {Snapshot[]} */
  #past = [];
  /** @type {Snapshot[]} */
  #future = [];
  #group = { name: "", time: 0 };

  /**
   * @param {Gounki.Gounki} library
   * @param {SavedGames} saved
   */
  constructor(library, saved) {
    this.library = library;
    this.saved = saved;
    for (const type of ["storage", "pageshow", "focus"]) addEventListener(type, () => this.#followOtherTab());
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => this.#finishUpdate(), { capture: true });
  }

  // ---- What follows from the text ----

  get source() {
    return this.text.trim() ? this.text : EMPTY_RECORD;
  }

  /**
   * The library refuses some texts as a whole, such as a saved mail. They count as holding no record.
   * @template Answer
   * @param {(text: string) => Answer} question
   */
  #askLibrary(question) {
    return attempt(() => question(this.source)) ?? question(NO_RECORD);
  }

  get outline() {
    return (this.#outline ??= this.#askLibrary((text) => this.library.outline(text)));
  }

  get current() {
    return this.outline.nodes[this.node];
  }

  get diagnostics() {
    return (this.#diagnostics ??= this.#askLibrary((text) => this.library.check(text)).filter(({ code }) => code !== "missing-result"));
  }

  /** It is undefined if the text gives no board. */
  get position() {
    const { source, node } = this;
    if (!this.outline.hasBoard) return undefined;
    if (this.#known?.node !== node) this.#known = { node, position: this.library.position(source, node) };
    return this.#known.position;
  }

  /** Whether the text is one game with no error. Only then can it be rewritten with nothing lost. */
  get isSound() {
    return this.outline.hasBoard && !this.outline.errors && !this.outline.hasMoreRecords;
  }

  /** What stands in the text in place of the main line's next move. A stray bracket is no move. */
  get wrongMove() {
    const first = this.outline.unplayed.at(0);
    return first && /[\p{L}\p{N}?]/u.test(first.text) ? first : undefined;
  }

  /**
   * Gives no games for a text that the library refuses as a whole.
   * @param {Gounki.Input} input
   */
  gamesOf(input) {
    return attempt(() => this.library.split(input, TEXT_LAYOUT)) ?? [];
  }

  /** The computer answers only at the end of a line, so that its earlier moves can be looked at. */
  get waitsForComputer() {
    const isItsTurn = this.opponent !== undefined && this.opponent.side === this.position?.turn;
    return isItsTurn && this.isSound && !this.position?.winner && !this.current.children.length;
  }

  /** The nodes from this one to the end of its line. */
  lineFrom(node = 0) {
    const line = [node];
    for (let next = this.outline.nodes[node].next; next !== null; next = this.outline.nodes[next].next) line.push(next);
    return line;
  }

  lineEnd(node = 0) {
    return this.lineFrom(node).pop() ?? node;
  }

  /**
   * @param {string} text
   * @param {number} node If the text has no such node, announce() goes to the end of the main line.
   */
  #take(text, node) {
    Object.assign(this, { text, node });
    this.#outline = this.#diagnostics = this.#known = undefined;
  }

  /** @param {Cause} cause */
  announce(cause) {
    this.#finishUpdate();
    if (!(this.node in this.outline.nodes)) this.node = this.lineEnd();
    this.#saveView();
    for (const view of this.views) view.update(cause);
  }

  #saveView() {
    this.saved.saveView({ id: this.id, node: this.node, flipped: this.flipped });
  }

  #finishUpdate() {
    if (!this.#owesUpdate) return;
    this.#owesUpdate = false;
    this.announce("change");
  }

  // ---- Opening ----

  /** Opens what was open before the reload, or in the latest tab. */
  resume() {
    const view = this.saved.view();
    this.open(view?.id ?? this.id, view?.node, view?.flipped);
  }

  /**
   * Opens a saved game, or an empty one if there is none with this id.
   * @param {string} id
   * @param {number} [node] By default the start or, in a wrong record, the position before the error.
   */
  open(id, node, flipped = false) {
    const game = this.saved.gameOrOriginal(id);
    Object.assign(this, { id, flipped, opponent: game?.opponent });
    this.#past = [];
    this.#future = [];
    this.#take(game?.text ?? "", node ?? 0);
    if (node === undefined && (this.outline.errors || this.opponent)) this.node = this.lineEnd();
    this.announce("open");
  }

  /**
   * Opens a text as a game of its own, and leaves the open one as it is.
   * @param {string} text
   * @param {{node?: number, flipped?: boolean, opponent?: SavedGame["opponent"]}} options
   */
  openText(text, { node, flipped, opponent } = {}) {
    const id = this.saved.games().find((game) => game.text === text)?.id ?? newId();
    if (text.trim()) this.saved.saveGame(id, { text, time: Date.now(), opponent });
    this.open(id, node, flipped);
  }

  /**
   * @param {Record<string, string>} header
   * @param {{flipped?: boolean, opponent?: SavedGame["opponent"]}} [options]
   */
  openNew(header, options) {
    this.openText(forTyping(`${this.library.newGame(header)}`), options);
  }

  #followOtherTab() {
    const game = this.saved.game(this.id);
    if (!game || game.text === this.text) return;
    const wasAtEnd = this.node === this.lineEnd();
    this.#past.push(this.#snapshot());
    this.#future = [];
    this.#take(game.text, wasAtEnd ? -1 : this.node);
    this.opponent = game.opponent;
    this.announce("undo");
  }

  // ---- Changing ----

  /** @param {number} node */
  goTo(node) {
    this.node = node;
    this.announce("view");
  }

  flip() {
    this.flipped = !this.flipped;
    this.announce("view");
  }

  /** @param {SavedGame["opponent"]} opponent */
  setOpponent(opponent) {
    this.opponent = opponent;
    this.#save(this.text);
    this.announce("change");
  }

  /** @returns {Snapshot} */
  #snapshot() {
    return { id: this.id, text: this.text, node: this.node };
  }

  /** @param {string} before The text that this tab expects to find stored. */
  #save(before) {
    const stored = this.saved.game(this.id);
    if (stored && stored.text !== before && stored.text !== this.text) {
      this.id = newId();
      notify(say("keptBoth"));
    }
    if (this.text.trim()) this.saved.saveGame(this.id, { text: this.text, time: Date.now(), opponent: this.opponent });
    else this.saved.remove(this.id);
  }

  /**
   * @typedef {object} TextChange
   * @property {number | (() => number)} [node] A function is called once the new text has been read.
   * @property {Cause} [cause]
   * @property {() => void} [showFirst] Draws the change. The views are updated after that frame, or before any input.
   * @property {string} [group] Names changes that are undone together, such as the letters of a word.
   * @property {boolean} [joinsLast] Whether it is undone together with the change before it.
   * @property {boolean} [isOtherGame] Whether the old text stays saved, as a game of its own.
   *
   * @param {string} text
   * @param {TextChange} how
   */
  setText(text, { node = this.node, cause = "change", showFirst, group = "", joinsLast, isOtherGame } = {}) {
    const before = this.#snapshot();
    const goesOn = group && group === this.#group.name && Date.now() - this.#group.time < GROUP_MS;
    if (text !== before.text) {
      if (isOtherGame || !this.#past.length || !(goesOn || joinsLast)) this.#past.push(before);
      this.#future = [];
      this.#group = { name: group, time: Date.now() };
    }
    if (isOtherGame) Object.assign(this, { id: newId(), opponent: undefined });
    this.#take(text, typeof node === "number" ? node : 0);
    if (typeof node === "function") this.node = node();
    if (text !== before.text) this.#save(before.text);
    if (!showFirst) return this.announce(cause);
    this.#saveView();
    this.#owesUpdate = true;
    requestAnimationFrame(() => setTimeout(() => this.#finishUpdate()));
    return showFirst();
  }

  /** What the text holds that a record written by the library would not. */
  #lossesByRewriting() {
    /** @type {string[]} */
    const losses = [];
    const onDiagnostic = (/** @type {Gounki.Diagnostic} */ { code, message }) => code === "lossy" && losses.push(lossInWords(message));
    if (this.outline.format !== "gkr" || !this.isSound) this.library.convert(this.source, { keepValidPart: true, onDiagnostic });
    return losses;
  }

  /**
   * As setText(), for a record that the library wrote. If that has lost anything, the old text stays saved.
   * @param {string} text
   * @param {TextChange} [how]
   */
  setRecord(text, how) {
    const losses = this.#lossesByRewriting();
    this.setText(forTyping(text), { ...how, isOtherGame: losses.length > 0 });
    if (losses.length) notify(`${losses.join(" ")} ${say("originalKept")}`);
  }

  /**
   * Changes the record at the current node. If that cannot be done, the user is told why.
   * @param {Gounki.Change} change
   * @param {TextChange & {base?: string}} how `base` is an earlier text to make the change in.
   */
  edit(change, { base = this.source, ...how } = {}) {
    let edited;
    try {
      edited = this.isSound ? this.library.edit(base, this.node, change, TEXT_LAYOUT) : notify(say("correctFirst"));
    } catch (error) {
      notify(say("failed", { cause: messageOf(error) }));
    }
    if (edited && edited.text !== this.source) this.setRecord(edited.text, { ...how, node: edited.node });
    else this.goTo(edited?.node ?? this.node);
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  undo() {
    this.#restore(this.#past, this.#future);
  }

  redo() {
    this.#restore(this.#future, this.#past);
  }

  /**
   * @param {Snapshot[]} from
   * @param {Snapshot[]} to
   */
  #restore(from, to) {
    const snapshot = from.pop();
    if (!snapshot) return;
    const before = this.#snapshot();
    to.push(before);
    this.#group.name = "";
    this.id = snapshot.id;
    this.#take(snapshot.text, snapshot.node);
    this.#save(snapshot.id === before.id ? before.text : snapshot.text);
    this.announce("undo");
  }
}
