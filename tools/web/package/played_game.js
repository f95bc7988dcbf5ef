// A game that stands at the end of its main line, where moves are played and taken back.

/** @import * as Gounki from "gounki" */

/** @implements {Gounki.Game} */
export class PlayedGame {
  #library;
  #now;

  /**
   * @param {Gounki.Gounki} library
   * @param {string} text One record with no error.
   */
  constructor(library, text) {
    this.#library = library;
    this.#now = this.#read(text);
  }

  /** @param {string} text */
  #read(text) {
    const { nodes } = this.#library.outline(text);
    const played = [];
    let end = 0;
    for (let node = nodes[0].next; node !== null; node = nodes[node].next) {
      const { move } = nodes[node];
      if (move) played.push({ name: move.name, alternatives: nodes[end].children });
      end = node;
    }
    return { text, played, end, ...this.#library.position(text, end) };
  }

  get turn() {
    return this.#now.turn;
  }

  get winner() {
    return this.#now.winner;
  }

  get position() {
    return this.#now.position;
  }

  moves() {
    return this.#now.moves.map(({ name }) => name);
  }

  history() {
    return this.#now.played.map(({ name }) => name);
  }

  /** @param {string} move */
  play(move) {
    const played = this.#library.edit(this.#now.text, this.#now.end, { play: `${move}` });
    // The move may already stand there as a variation, which then becomes the main line.
    this.#now = this.#read(this.#library.edit(played.text, played.node, { promote: true }).text);
    return this.history().slice(-1)[0];
  }

  undo() {
    const last = this.#now.played.at(-1);
    if (!last) return null;
    // Variations that replace the move go with it, since one of them would take its place.
    let { text } = this.#now;
    for (const node of [...last.alternatives].reverse()) text = this.#library.edit(text, node, { remove: true }).text;
    this.#now = this.#read(this.#library.edit(text, 0, { header: { result: "", termination: "" } }).text);
    return last.name;
  }

  /** @param {Gounki.DiagramOptions} [options] */
  diagram(options) {
    return this.#library.diagram(this.#now.text, options);
  }

  toString() {
    return this.#now.text;
  }
}
