// Starts a game of Gounki against the computer.
import { button, field, make, menu } from "../dom.js";
import { say } from "../words/say.js";
import { Dialog } from "./dialog.js";

/** @import { Workbench } from "../state/workbench.js" */

const LEVELS = 10;

/** The date where the user is, as a record has it. */
const today = () => new Date(Date.now() - 60_000 * new Date().getTimezoneOffset()).toISOString().slice(0, 10);

/** @param {Workbench} bench */
export function showPlay(bench) {
  const dialog = new Dialog("play-dialog", say("playComputer"));
  const { position, outline, node } = bench;
  const canGoOn = outline.game === "gounki" && position && !position.winner && (node > 0 || "position" in outline.header);
  const side = menu([["white", say("white")], ["black", say("black")]]);
  const ends = new Map([[1, say("beginner")], [LEVELS, say("strongest")]]);
  const levels = Array.from({ length: LEVELS }, (_, i) => i + 1);
  const level = menu(levels.map((n) => [`${n}`, ends.has(n) ? `${n} – ${ends.get(n)}` : `${n}`]), bench.saved.preference("level") ?? "3");
  const from = menu([["start", say("usualStart")], ["here", say("thisPosition")]], "position" in outline.header ? "here" : "start");
  const start = () => {
    const computer = side.value === "white" ? "black" : "white";
    /** @type {Record<string, string>} */
    const header = { [computer]: say("computerLevel", { level: level.value }), date: today() };
    if (canGoOn && from.value === "here") header.position = position.position;
    bench.saved.setPreference("level", level.value);
    bench.openNew(header, { flipped: computer === "white", opponent: { side: computer, level: Number(level.value) } });
  };
  dialog.show(
    [make("div", { className: "fields" }, field(say("youPlay"), side), field(say("level"), level), canGoOn && field(say("startFrom"), from))],
    [button(say("start"), dialog.closeAnd(start), "primary")],
  );
}
