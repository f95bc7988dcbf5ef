// Makes each game's board step through its moves, by click and by arrow key. It knows no rules:
// the page holds every picture as parts, and each node lists those that come or go.
(() => {
  "use strict";

  /** @typedef {[parent: number, next: number, label: string, changes: number[]]} Step */

  /**
   * @param {ParentNode} within
   * @param {string} selector
   */
  const find = (within, selector) => /** @type {HTMLElement} */ (within.querySelector(selector));

  /** @type {string[]} SVG, each after one digit that gives its layer. */
  const parts = JSON.parse(find(document, "#parts").innerHTML);

  class Game {
    /** @param {HTMLElement} section */
    constructor(section) {
      this.section = section;
      this.board = find(section, ".board");
      /** @type {Step[]} */
      this.steps = JSON.parse(find(section, ".steps").innerHTML);
      /** @type {number[][]} The nodes that follow each node, its own line first. */
      this.children = this.steps.map(([, next]) => (next < 0 ? [] : [next]));
      this.steps.forEach(([parent], node) => {
        if (parent >= 0 && this.steps[parent][1] !== node) this.children[parent].push(node);
      });
      /** @type {Set<number>} */
      this.shown = new Set(this.steps[0][3]);
      this.node = 0;

      const controls = document.createElement("div");
      this.choices = document.createElement("div");
      controls.className = this.choices.className = "controls";
      this.buttons = [
        this.button("&#171;", "Start", () => 0),
        this.button("&#8249;", "Back", () => this.target("ArrowLeft")),
        this.button("&#8250;", "Forward", () => this.target("ArrowRight")),
        this.button("&#187;", "End", () => this.target("End")),
      ];
      controls.append(...this.buttons);
      this.board.append(controls, this.choices);
      section.classList.add("live");
      section.tabIndex = -1;
      section.addEventListener("click", (e) => this.click(/** @type {Element} */ (e.target)));
      this.show(0);
    }

    /**
     * @param {string} html
     * @param {string} name
     * @param {() => number} target
     */
    button(html, name, target) {
      const button = document.createElement("button");
      button.innerHTML = html;
      if (name) button.setAttribute("aria-label", (button.title = name));
      button.addEventListener("click", (event) => {
        event.stopPropagation();
        if (!name) this.section.focus({ preventScroll: true }); // this button is about to go
        this.show(target());
      });
      return button;
    }

    /** @param {Element} element A move in the text, or the board, which steps on. */
    click(element) {
      const move = element.closest("[data-node]");
      if (move) this.show(Number(move.getAttribute("data-node")));
      else if (element.closest(".board svg")) this.show(this.target("ArrowRight"));
    }

    /**
     * The node that a key leads to, or -1.
     * @param {string} key
     * @returns {number}
     */
    target(key) {
      const parent = this.steps[this.node][0];
      if (key === "ArrowLeft") return parent;
      if (key === "ArrowRight") return this.children[this.node][0] ?? -1;
      if (key === "Home") return 0;
      if (key === "End") {
        let node = this.node;
        while (this.steps[node][1] >= 0) node = this.steps[node][1];
        return node;
      }
      const way = key === "ArrowDown" ? 1 : key === "ArrowUp" ? -1 : 0;
      const lines = this.alternatives();
      const index = lines.findIndex((first) => this.firstMove(first) === this.firstMove(this.node));
      return way && lines[index + way] !== undefined ? this.firstMove(lines[index + way]) : -1;
    }

    /**
     * A variation may open with a comment, which is a node of its own.
     * @param {number} node
     */
    firstMove(node) {
      while (!this.steps[node][2] && this.steps[node][1] >= 0) node = this.steps[node][1];
      return node;
    }

    /** The first nodes of this line and of those that branch off where it does. */
    alternatives() {
      let parent = this.steps[this.node][0];
      while (parent > 0 && !this.steps[parent][2] && this.children[parent].length < 2)
        parent = this.steps[parent][0];
      return parent < 0 ? [] : this.children[parent];
    }

    /** @param {number} node */
    show(node) {
      if (node < 0) return;
      for (let at = Math.min(node, this.node) + 1; at <= Math.max(node, this.node); at++)
        for (const part of this.steps[at][3]) if (!this.shown.delete(part)) this.shown.add(part);
      this.node = node;
      this.section.dataset.at = String(node);

      const layers = [...this.shown].map((part) => parts[part]).sort();
      const label = this.steps[node][2] || (node ? "&#8230;" : "Start");
      find(this.board, "svg > g").innerHTML = layers.map((part) => part.slice(1)).join("");
      find(this.board, "svg > title").innerHTML = label;
      find(this.board, "svg > desc").textContent = "";
      find(this.board, ".status").innerHTML = label;

      const ahead = this.children[node];
      this.buttons.forEach((button, i) =>
        button.setAttribute("aria-disabled", String(i < 2 ? !node : !ahead.length)),
      );
      const moves = ahead.length > 1 ? ahead.map((first) => this.firstMove(first)) : [];
      this.choices.replaceChildren(
        ...moves.map((move) => this.button(this.steps[move][2] || "&#8230;", "", () => move)),
      );
      this.section.querySelector("[aria-current]")?.removeAttribute("aria-current");
      this.section.querySelector(`[data-node="${node}"]`)?.setAttribute("aria-current", "step");
    }

    /** Scrolls the current move into view, clear of a board that stands above the text. */
    follow() {
      const move = this.section.querySelector("[aria-current]");
      if (!(move instanceof HTMLElement)) return;
      const above = this.board.offsetLeft === find(this.section, ".text").offsetLeft;
      move.style.scrollMargin = `${(above ? this.board.offsetHeight : 0) + 16}px 0 15vh`;
      move.scrollIntoView({ block: "nearest" });
    }

    /** How much of the window it fills, in pixels. */
    visibility() {
      const { top, bottom } = this.section.getBoundingClientRect();
      return Math.min(bottom, innerHeight) - Math.max(top, 0);
    }
  }

  const games = [...document.querySelectorAll(".game")].map(
    (section) => new Game(/** @type {HTMLElement} */ (section)),
  );

  // Keys go to the game that was last used while it is in view, and else to the one most in view.
  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const focus = document.activeElement;
    const used = games.find((game) => game.section.contains(focus) && game.visibility() > 0);
    if (!used && event.key !== "ArrowLeft" && event.key !== "ArrowRight") return;
    const game = used ?? games.reduce((a, b) => (b.visibility() > a.visibility() ? b : a));
    const node = game.target(event.key);
    if (node < 0) return;
    event.preventDefault();
    if (!used) game.section.focus({ preventScroll: true });
    game.show(node);
    game.follow();
  });
})();
