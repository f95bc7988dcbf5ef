// What the browser tests share. Each opens a page in a frame as large as some screen, uses it as a
// reader would, and writes down what it sees. The address of drive.html names those to run.
"use strict";

/** @type {Record<string, [width: number, height: number]>} */
const SCREENS = { phone: [390, 720], sideways: [720, 390], desktop: [1280, 800] };

/** @type {string[]} */
const seen = [];

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

class Reader {
  /**
   * @param {string} screen
   * @param {string} address
   */
  static async open(screen, address, scripts = true) {
    const reader = new Reader(screen);
    if (!scripts) reader.frame.sandbox.add("allow-same-origin");
    reader.frame.src = address;
    await reader.after("load", reader.frame, () => document.body.append(reader.frame));
    reader.window.addEventListener("error", (event) => reader.note("error", event.message));
    return reader;
  }

  /** @param {string} screen */
  constructor(screen) {
    this.screen = screen;
    this.frame = document.createElement("iframe");
    this.frame.style.cssText = "position: fixed; top: 0; left: 0; border: 0";
    [this.frame.width, this.frame.height] = SCREENS[screen].map(String);
  }

  get window() {
    return /** @type {Window & typeof globalThis} */ (this.frame.contentWindow);
  }

  /**
   * @param {string} event
   * @param {EventTarget} target
   * @param {() => void} action
   */
  after(event, target, action) {
    return new Promise((resolve) => {
      target.addEventListener(event, resolve, { once: true });
      action();
    });
  }

  /**
   * @param {string} what
   * @param {unknown[]} values
   */
  note(what, ...values) {
    seen.push(`${this.screen}: ${what}: ${values.join(", ")}`);
  }

  /** @param {string} selector */
  all(selector) {
    return /** @type {HTMLElement[]} */ ([...this.window.document.querySelectorAll(selector)]);
  }

  /** @param {string} selector */
  find(selector, text = "") {
    const found = this.all(selector).find((element) => element.textContent?.includes(text));
    if (!found) throw new Error(`there is no ${selector} ${text}`);
    return found;
  }

  status(game = 1) {
    return this.find(`#game-${game} .status`).textContent;
  }

  /**
   * Whether all of an element is on the screen, with nothing over it.
   * @param {Element} element
   */
  sees(element) {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const shows = (/** @type {number} */ y) =>
      element.contains(this.window.document.elementFromPoint((left + right) / 2, y));
    return bottom > top && shows(top + 2) && shows(bottom - 2);
  }

  /**
   * Clicks whatever is on top at that point of the screen.
   * @param {number} clientX
   * @param {number} clientY
   */
  tapAt(clientX, clientY) {
    const target = this.window.document.elementFromPoint(clientX, clientY);
    if (!target) throw new Error(`${clientX}, ${clientY} is off the screen`);
    target.dispatchEvent(new MouseEvent("click", { clientX, clientY, bubbles: true }));
  }

  /** @param {Element} element It is first scrolled to, if it must be. */
  tap(element) {
    if (!this.sees(element)) element.scrollIntoView({ block: "end" });
    const { left, right, top, bottom } = element.getBoundingClientRect();
    this.tapAt((left + right) / 2, (top + bottom) / 2);
  }

  /** @param {string} key */
  press(key) {
    const event = new KeyboardEvent("keydown", { key, bubbles: true });
    this.window.document.activeElement?.dispatchEvent(event);
  }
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

/** @param {Record<string, (screen: string) => Promise<void>>} scenes */
async function drive(scenes) {
  try {
    for (const name of location.hash.slice(1).split(","))
      for (const screen of Object.keys(SCREENS)) {
        await scenes[name](screen);
        for (const frame of document.querySelectorAll("iframe")) frame.remove();
      }
  } catch (error) {
    seen.push(String(error));
  }
  const report = document.body.appendChild(document.createElement("pre"));
  report.textContent = `\n${seen.map((line) => `saw ${line}`).join("\n")}\n`;
}
