// What is wrong with the text, and the ways to put it right.
import { attempt } from "../attempt.js";
import { button, byId, fill, make } from "../dom.js";
import { notify } from "../notice.js";
import { openText } from "../opening.js";
import { TextPlaces } from "../state/text_places.js";
import { TEXT_LAYOUT } from "../state/workbench.js";
import { diagnosticInWords, fixInWords, repairInWords, say } from "../words/say.js";

/** @import { Diagnostic, Place, Repair } from "gounki" */
/** @import { Background } from "../engine/background.js" */
/** @import { Cause, Workbench } from "../state/workbench.js" */

/** A move that is half typed is an error, so nothing is said until the typing pauses. */
const TYPING_PAUSE_MS = 700;
const MOST_LISTED = 20;
const FIRST_CHOICES = 4;

export class ProblemsPanel {
  #bench;
  #background;
  #showInText;
  #box = byId("problems");
  #timer = 0;

  /**
   * @param {Workbench} bench
   * @param {Background} background
   * @param {(place: Place) => void} showInText
   */
  constructor(bench, background, showInText) {
    this.#bench = bench;
    this.#background = background;
    this.#showInText = showInText;
  }

  /** Whether the main line has a wrong move, for which a repair is searched. */
  get #seeksRepair() {
    const { outline, wrongMove } = this.#bench;
    return outline.hasBoard && !outline.hasMoreRecords && wrongMove !== undefined;
  }

  /** @param {Diagnostic} diagnostic */
  #entry(diagnostic) {
    const bench = this.#bench;
    const places = new TextPlaces(bench.text);
    const { message, details } = diagnosticInWords(diagnostic);
    const place = button(say(`${diagnostic.severity}At`, { line: diagnostic.line }), () => this.#showInText(diagnostic), "link");
    const small = details.map((detail) => make("small", { lang: "en" }, detail));
    // A fix mends only its own place, and would hide a slip that the repair can find.
    const fixes = (this.#seeksRepair ? [] : diagnostic.fixes.slice(0, FIRST_CHOICES)).map((fix) => {
      const words = fixInWords(fix, bench.text.slice(...places.range(fix.edits[0])));
      return button(words, () => bench.setText(places.replaced(fix.edits)), "fix");
    });
    return make("li", { className: diagnostic.severity }, place, " ", message, ...small, make("div", {}, ...fixes));
  }

  /**
   * @param {Repair} repair
   * @param {number} index
   */
  async #apply(repair, index) {
    const bench = this.#bench;
    const { text } = bench;
    const { edits, changes } = repair.candidates[index];
    const node = () => bench.lineFrom(0).find((at) => bench.outline.nodes[at].ply === changes[0]?.ply) ?? 0;
    if (edits.length) {
      bench.setText(new TextPlaces(text).replaced(edits), { node });
    } else {
      const repaired = repair.text ? repair : await this.#background.run("repair", [text, { ...TEXT_LAYOUT, pick: index + 1 }]);
      if (!repaired?.text || bench.text !== text) return;
      bench.setRecord(repaired.text, { node });
    }
    const after = bench.text;
    notify(say("repaired"), { label: say("undo"), run: () => bench.text === after && bench.undo() });
  }

  /** @param {HTMLElement} offer */
  async #offerRepair(offer) {
    fill(offer, make("p", { className: "quiet" }, say("seekingRepair")));
    const repair = await this.#background.run("repair", [this.#bench.text, TEXT_LAYOUT]);
    if (!repair) return;
    const isSure = repair.status === "repaired";
    const choices = repair.candidates.slice(0, isSure ? 1 : undefined).map((candidate, index) => {
      const words = repairInWords(candidate, this.#bench.outline);
      return button(words, () => this.#apply(repair, index), isSure ? "repair primary" : "repair");
    });
    const others = choices.splice(FIRST_CHOICES);
    fill(
      offer,
      make("p", {}, say(isSure ? "repairSure" : choices.length ? "repairUnsure" : "noRepair")),
      ...choices,
      others.length > 0 && make("details", {}, make("summary", {}, say("moreRepairs")), ...others),
    );
  }

  #show() {
    const bench = this.#bench;
    const { diagnostics, outline } = bench;
    this.#box.hidden = !diagnostics.length && !outline.hasMoreRecords;
    if (this.#box.hidden) return fill(this.#box);
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    const others = diagnostics.filter(({ severity }) => severity !== "error");
    const list = (/** @type {Diagnostic[]} */ some) => make("ul", {}, ...some.slice(0, MOST_LISTED).map((found) => this.#entry(found)));
    const offer = make("div", { id: "repair-offer" });
    const isOneWrongGame = outline.errors > 0 && outline.hasBoard && !outline.hasMoreRecords;
    // In this record, each wrong move and the rest of its line are a comment.
    const validPart = isOneWrongGame && attempt(() => bench.library.convert(bench.text, { ...TEXT_LAYOUT, keepValidPart: true }));
    this.#box.className = errors.length ? "error" : "";
    fill(
      this.#box,
      outline.hasMoreRecords && make("p", {}, say("severalGames"), " ", button(say("showAsList"), () => openText(bench, bench.text))),
      list(errors),
      offer,
      validPart && button(say("keepValidPart"), () => bench.setRecord(validPart, { node: () => bench.lineEnd() }), "link"),
      others.length > 0 &&
        make("details", { open: !errors.length && others.length === 1 }, make("summary", {}, say("warnings", { count: others.length })), list(others)),
    );
    return this.#seeksRepair ? this.#offerRepair(offer) : undefined;
  }

  /** @param {Cause} cause */
  update(cause) {
    if (cause === "view") return;
    this.#background.stop();
    clearTimeout(this.#timer);
    if (cause === "typing" && !this.#bench.isSound) {
      // What is on offer is for the text as it was.
      for (const stale of this.#box.querySelectorAll("button")) stale.disabled = true;
      this.#timer = setTimeout(() => this.#show(), TYPING_PAUSE_MS);
    } else {
      this.#show();
    }
  }
}
