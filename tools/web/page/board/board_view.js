// The board, on which moves are played, and the line of words under it.
import { MoveEntry } from "../../../../lib/book/web/script/move_entry.js";
import { byId, fill, make } from "../dom.js";
import { TextPlaces } from "../state/text_places.js";
import { language, moveInWords, say } from "../words/say.js";
import { ArrowDrawing } from "./arrow_drawing.js";
import { BoardPicture } from "./board_picture.js";

/** @import { Move, Picture } from "gounki" */
/** @import { Workbench } from "../state/workbench.js" */
/** @import { BoardGrid, EntryWords } from "../../../../lib/book/web/script/move_entry.js" */

/** GK_STEP_OVER: a cell that a move only passes. */
const STEP_OVER = 1;

/** @returns {EntryWords} */
const entryWords = () => ({
  board: say("entryBoard"),
  pick: say("entryPick"),
  move: say("entryMove"),
  drop: say("entryDrop"),
  exit: say("entryExit"),
  askTarget: say("entryAskTarget"),
  askDrop: say("entryAskDrop"),
  askWhole: say("entryAskWhole"),
});

export class BoardView {
  #bench;
  #frame = byId("board");
  #picture = new BoardPicture(this.#frame);
  #words = entryWords();
  /** @type {MoveEntry<Move>} */
  #entry;
  #drawing;
  /** @type {Move | undefined} */
  #bestMove;
  /** @type {{request: string, picture: Picture} | undefined} What is on the board. */
  #drawn;

  /** @param {Workbench} bench */
  constructor(bench) {
    this.#bench = bench;
    this.#entry = new MoveEntry({
      frame: this.#frame,
      hint: byId("entry-hint"),
      buttons: byId("entry-buttons"),
      words: this.#words,
      onMove: (move) => this.#play(move),
    });
    this.#drawing = new ArrowDrawing(bench, this.#frame);
    // A click leaves the focus on the page, where the arrow keys step through the game.
    this.#frame.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    });
  }

  /** The wrong move of the text that a move on the board would replace here. */
  get #wrongMove() {
    const { outline, node } = this.#bench;
    const takesOurSpelling = outline.format === "gkr" || outline.format === "pgn";
    return takesOurSpelling && node === this.#bench.lineEnd() ? this.#bench.wrongMove : undefined;
  }

  /** @param {Move} move */
  #play(move) {
    const bench = this.#bench;
    const { nodes } = bench.outline;
    const wrong = this.#wrongMove;
    const known = bench.current.children.find((child) => nodes[child].move?.name === move.name);
    if (wrong) {
      const text = new TextPlaces(bench.text).replaced([{ ...wrong.place, text: move.name }]);
      const from = bench.node;
      bench.setText(text, { node: () => bench.outline.nodes[from]?.next ?? 0 });
    } else if (known !== undefined) {
      bench.goTo(known);
    } else {
      bench.edit({ play: move.name }, { showFirst: () => this.#showMove() });
    }
  }

  /**
   * Draws the engine's choice, until the next update.
   * @param {Move | undefined} move
   */
  showBestMove(move) {
    if (move?.name === this.#bestMove?.name) return;
    this.#bestMove = move;
    this.#draw();
  }

  /** A blue arrow leads to the target, or to each drop. A way off the board ends in a mark. */
  #bestMoveOptions() {
    if (!this.#bestMove) return {};
    const { columns = [], cells = [] } = this.#bench.position ?? {};
    const { steps } = this.#bestMove;
    const leaves = steps.some(([, , y]) => !(y in cells));
    const stops = steps.filter(([kind, , y]) => y in cells && (leaves || kind !== STEP_OVER));
    const path = stops.map(([, x, y]) => `${columns[x]}${y + 1}`).filter((cell, i, all) => cell !== all[i - 1]);
    return { arrow: path.slice(1).map((cell, i) => `B${path[i]}${cell}`), mark: leaves || path.length === 1 ? `B${path.at(-1)}` : [] };
  }

  #draw(hasBoard = this.#bench.outline.hasBoard) {
    const { library, source, node, flipped } = this.#bench;
    const content = hasBoard ? { ...this.#bestMoveOptions(), node, partial: true } : { position: "8/8/8/8/8/8/8/8", turn: false };
    const options = { ...content, flip: flipped, boardOnly: true, background: "none", language: language() };
    const request = JSON.stringify(options) + source;
    if (request !== this.#drawn?.request) {
      this.#drawn = { request, picture: library.pictures(hasBoard ? source : null, options)[0] };
      this.#picture.show(this.#drawn.picture.text);
    }
    return this.#drawn.picture;
  }

  #statusText() {
    const { position, outline, current } = this.#bench;
    if (!position) return "";
    if (this.#drawing.isOn) return say("drawHint");
    if (position.winner) return say(`${position.winner}Wins`);
    if (this.#wrongMove) return say("playTheRightMove", { move: this.#wrongMove.text.slice(0, 20) });
    if (this.#bench.waitsForComputer) return say("thinking");
    if (outline.nodes.length === 1) return `${say(`${position.turn}ToMove`)} ${say(outline.game === "gounki" ? "tapPiece" : "tapPoint")}`;
    return current.move || current.ply === 0 ? say(`${position.turn}ToMove`) : "";
  }

  /** Draws a new move without waiting for the outline. The board is busy until the update offers the next moves. */
  #showMove() {
    this.#bestMove = undefined;
    this.#draw(true);
    this.#frame.ariaBusy = "true";
  }

  update() {
    this.#frame.ariaBusy = null;
    const { position, flipped, current } = this.#bench;
    this.#bestMove = undefined;
    const { box, view } = this.#draw();
    /** @type {BoardGrid} */
    const grid = { box, view, columns: position?.columns ?? [], flipped };
    Object.assign(this.#words, entryWords());
    this.#frame.querySelector(".move-entry")?.setAttribute("aria-label", this.#words.board);
    this.#drawing.update(grid);
    const moves = this.#drawing.isOn || this.#bench.waitsForComputer ? [] : (position?.moves ?? []);
    // Of moves with the same taps the first is chosen, and c8-OUT reads better than the deployment c8*OUT.
    const isDeployment = (/** @type {Move} */ { name }) => Number(name.includes("*"));
    this.#entry.offer([...moves].sort((a, b) => isDeployment(a) - isDeployment(b)), grid);
    for (const pass of byId("entry-buttons").children) pass.textContent = say("pass");

    const [lastMove, status] = [current.move && !this.#drawing.isOn ? `${moveInWords(current)} ` : "", this.#statusText()];
    if (byId("status").textContent !== lastMove + status) fill(byId("status"), make("b", {}, lastMove), status);
  }
}
