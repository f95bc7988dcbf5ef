// Lets a reader try a puzzle. Each whole legal move gets a verdict, and the other side's replies
// are played.
import { find, make, shared } from "./elements.js";
import { BoardPicture } from "./game_tree.js";
import { MoveEntry } from "./move_entry.js";

const REPLY_MILLISECONDS = 600;

/**
 * A move that the record has comes with its node, and another that wins with its picture.
 * @typedef {import("./move_entry.js").LegalMove & {right?: boolean, node?: number, picture?: number[]}} PuzzleMove
 */

export class Puzzle {
  /** The node at which the reader was last asked for a move. */
  #asked = 0;
  /** Whether the board shows a wrong move or its refutation. */
  #refuting = false;
  #judgedAt = 0;
  #timer = 0;

  /**
   * @param {HTMLElement} section
   * @param {import("./game.js").Game} solution
   */
  constructor(section, solution) {
    this.solution = solution;
    this.tree = solution.tree;
    // Paper keeps the first picture, and the screen gets one that moves.
    const printed = find(section, "svg");
    this.title = find(printed, "title").textContent ?? "";
    this.description = find(printed, "desc").textContent ?? "";
    this.board = new BoardPicture(/** @type {Element} */ (solution.board.svg.cloneNode(true)), this.tree);
    const frame = make("div", "playable");
    const { width, height } = this.board.svg.viewBox.baseVal;
    frame.style.cssText = `--width: ${width}; --height: ${height}`;
    frame.append(this.board.svg);
    printed.classList.add("final");
    printed.before(frame);

    const [answer, hint, said] = [make("div", "answer"), make("p", "hint"), make("div", "said")];
    this.verdict = said.appendChild(make("p", "verdict"));
    this.played = said.appendChild(make("p", "played"));
    said.setAttribute("aria-live", "polite");
    const [actions, buttons] = [find(section, ".actions"), make("span", "entry-buttons")];
    this.again = make("button", "again", shared.words.again);
    actions.prepend(buttons, this.again);
    actions.replaceWith(answer);
    answer.append(hint, said, actions);

    const onMove = (/** @type {PuzzleMove} */ move) => this.#judge(move);
    this.entry = new MoveEntry({ frame, hint, buttons, words: entryWords(), onMove });
    this.again.addEventListener("click", () => {
      this.#tryAgain();
      this.entry.focus();
    });
    // A tap on the board also takes a wrong line back, and does no more than that.
    const takeBack = (/** @type {MouseEvent} */ event) => {
      if (!this.#refuting || event.timeStamp - this.#judgedAt < REPLY_MILLISECONDS) return;
      event.stopPropagation();
      this.#tryAgain();
    };
    frame.addEventListener("click", takeBack, { capture: true });
    section.classList.add("live");
    this.#tryAgain();
  }

  /** After a wrong line it goes back to where that began, and otherwise to the start. */
  #tryAgain() {
    clearTimeout(this.#timer);
    const node = this.#refuting ? this.#asked : 0;
    this.#refuting = false;
    this.#say("try", "");
    this.again.hidden = node === 0;
    this.#ask(node);
  }

  /**
   * @param {"try" | "right" | "solved" | "wrong"} verdict
   * @param {string} played The moves that it is about.
   */
  #say(verdict, played) {
    this.verdict.textContent = shared.words[verdict];
    this.verdict.dataset.verdict = verdict;
    this.played.textContent = played;
  }

  /** @param {number} node */
  #ask(node) {
    const { turn } = this.tree.facts(node);
    const { grid } = this.tree.facts(0);
    if (!turn || !grid) return;
    this.#asked = node;
    this.board.show(turn.node, this.title, node ? "" : this.description);
    /** @type {PuzzleMove[]} */
    const moves = [
      ...turn.recorded.map(([move, at, right]) => ({ ...shared.moves[move], node: at, right })),
      ...turn.proved.map(([move, picture]) => ({ ...shared.moves[move], picture, right: true })),
      ...turn.legal.map((move) => shared.moves[move]),
    ];
    this.entry.offer(moves, grid);
  }

  /** @param {PuzzleMove} move */
  #judge(move) {
    this.entry.withdraw();
    if (move.picture) {
      this.#say("solved", shared.words["wins-too"].replace("{move}", move.name));
      this.board.draw(move.picture, this.title);
    } else if (move.node === undefined) {
      this.#say("wrong", move.name);
      this.#ask(this.#asked);
      this.entry.markRefused(move);
      return;
    } else if (move.right) {
      this.#say(this.#asksAgainAfter(move.node) ? "right" : "solved", "");
      this.#playRight(move.node);
    } else {
      this.#refuting = true;
      this.#judgedAt = performance.now();
      this.#say("wrong", "");
      this.#playRefutation(move.node);
    }
    this.again.hidden = false;
  }

  /** @param {number} node */
  #asksAgainAfter(node) {
    for (let reply; (reply = this.tree.facts(node).reply) !== undefined; ) node = reply;
    return this.tree.facts(node).turn !== undefined;
  }

  /**
   * @param {number} node
   * @param {boolean} withComment
   */
  #play(node, withComment) {
    this.board.show(node, this.title);
    if (this.tree.label(node)) this.played.append(make("b", "", this.solution.label(node)), " ");
    const { comment } = this.tree.facts(node);
    if (withComment && comment) this.played.append(comment, " ");
  }

  /**
   * Comments are kept back until the puzzle is solved, since they may tell the next move.
   * @param {number} node
   */
  #playRight(node) {
    const { reply } = this.tree.facts(node);
    this.#play(node, !this.#asksAgainAfter(node));
    if (reply === undefined) this.#ask(node);
    else this.#timer = setTimeout(() => this.#playRight(reply), REPLY_MILLISECONDS);
  }

  /** @param {number} node */
  #playRefutation(node) {
    const next = this.tree.children[node].at(0);
    this.#play(node, true);
    if (next !== undefined)
      this.#timer = setTimeout(() => this.#playRefutation(next), REPLY_MILLISECONDS);
  }
}

/** @returns {import("./move_entry.js").EntryWords} */
function entryWords() {
  const { words } = shared;
  return {
    board: words["entry-board"],
    pick: words["entry-pick"],
    move: words["entry-move"],
    drop: words["entry-drop"],
    exit: words["entry-exit"],
    askTarget: words["entry-ask-target"],
    askDrop: words["entry-ask-drop"],
    askWhole: words["entry-ask-whole"],
  };
}
