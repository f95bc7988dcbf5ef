// Starts a game, from its usual position or from one that is set up.
import { button, field, make, menu } from "../dom.js";
import { messageOf } from "../notice.js";
import { gameName, say } from "../words/say.js";
import { Dialog } from "./dialog.js";
import { showPlay } from "./play_dialog.js";
import { showSetup } from "./setup_dialog.js";

/** @import { Workbench } from "../state/workbench.js" */

const GAMES = ["gounki", "go", "pente", "gobang"];
const USUAL_SIZE = "19";

/** @param {Workbench} bench */
export function showNewGame(bench) {
  const dialog = new Dialog("new-dialog", say("newTitle"));
  const game = menu(GAMES.map((name) => [name, gameName(name)]), bench.outline.game);
  const size = make("input", { type: "number", name: "size", min: "5", max: "25", value: bench.outline.header.size ?? USUAL_SIZE });
  const handicap = menu([["", say("none")], ...[..."23456789"].map((count) => /** @type {[string, string]} */ ([count, count]))]);
  const [sizeField, handicapField] = [field(say("size"), size), field(say("handicap"), handicap)];
  const play = button(say("playComputer"), dialog.closeAnd(() => showPlay(bench)));
  const showWhatApplies = () => {
    sizeField.hidden = game.value === "gounki";
    handicapField.hidden = game.value !== "go";
    play.hidden = game.value !== "gounki";
  };
  game.onchange = showWhatApplies;
  showWhatApplies();

  /** @param {(header: Record<string, string>) => void} action */
  const withHeader = (action) => () => {
    /** @type {Record<string, string>} */
    const header = game.value === "gounki" ? {} : { game: game.value };
    if (!sizeField.hidden && !size.reportValidity()) return;
    if (!sizeField.hidden && size.value && size.value !== USUAL_SIZE) header.size = size.value;
    if (!handicapField.hidden && handicap.value) header.handicap = handicap.value;
    try {
      action(header);
      dialog.close();
    } catch (error) {
      dialog.tell(messageOf(error), true);
    }
  };
  dialog.show(
    [make("div", { className: "fields" }, field(say("game"), game), sizeField, handicapField), make("p", { className: "quiet" }, say("newNote"))],
    [play, button(say("setUp"), withHeader((header) => showSetup(bench, header))), button(say("start"), withHeader((header) => bench.openNew(header)), "primary")],
  );
}
