// Uses book.html as a reader would, in frames of its own, and writes down what it sees. The page
// must hold the game of html.test.sh.
"use strict";

/** @type {string[]} */
const seen = [];

/**
 * @param {number} width
 * @param {boolean} scripts
 * @returns {Promise<Document>}
 */
function load(width, scripts) {
  const frame = document.createElement("iframe");
  frame.width = String(width);
  frame.height = "640";
  if (!scripts) frame.sandbox.add("allow-same-origin");
  frame.src = "book.html";
  document.body.append(frame);
  return new Promise((resolve) =>
    frame.addEventListener("load", () => resolve(/** @type {Document} */ (frame.contentDocument))),
  );
}

/**
 * @param {Document} page
 * @param {string} selector
 * @param {string} [text]
 */
function element(page, selector, text = "") {
  const found = [...page.querySelectorAll(selector)].find((e) => e.textContent?.includes(text));
  if (!found) throw new Error(`there is no ${selector} ${text}`);
  return /** @type {HTMLElement} */ (found);
}

/**
 * The shapes of a picture, in an order that does not depend on how they came to be there.
 * @param {Element} svg
 */
const shapes = (svg) =>
  [...svg.querySelectorAll("g > *")]
    .map((shape) => shape.outerHTML)
    .sort()
    .join("");

/** @param {Document} page */
function step(page) {
  /** @param {string} what */
  const note = (what) => seen.push(`${what}: ${element(page, ".status").textContent}`);
  /** @param {string} key */
  const press = (key) => {
    page.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    note(key);
  };
  const board = element(page, ".board svg");
  const start = shapes(board);
  note("loaded");
  ["ArrowRight", "ArrowRight", "ArrowDown", "ArrowRight", "ArrowLeft", "ArrowUp"].forEach(press);
  element(page, ".variation .move", "g1-g2+").click();
  note("click");
  seen.push(`current: ${element(page, "[aria-current]").textContent}`);
  seen.push(`as its diagram: ${shapes(board) === shapes(element(page, "figure svg"))}`);
  press("Home");
  seen.push(`as at first: ${shapes(board) === start}`);
  element(page, "button[title=Forward]").click();
  element(page, ".controls button", "h8-h7+").click();
  note("choice");
  press("Home");
  press("End");
  seen.push(`scripts: ${page.scripts.length}, title: ${page.title}`);
}

/**
 * @param {string} name
 * @param {Document} page
 */
function measure(name, page) {
  const root = page.documentElement;
  const board = element(page, ".board svg").getBoundingClientRect();
  const buttons = page.querySelector("button") !== null;
  seen.push(
    `${name}: fits ${root.scrollWidth <= root.clientWidth}, board ${board.width > 200}, buttons ${buttons}`,
  );
}

async function drive() {
  step(await load(1000, true));
  measure("phone", await load(340, true));
  measure("no scripts", await load(340, false));
}

drive()
  .catch((error) => seen.push(String(error)))
  .finally(() => {
    element(document, "pre").textContent = `\n${seen.map((line) => `saw ${line}`).join("\n")}\n`;
  });
