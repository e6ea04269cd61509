// Drives the site in Chromium as a person does: widgets are found by role and name, and pressed with the pointer.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import path from "node:path";

import { chromium } from "playwright-core";

/** @import { Browser, BrowserContext, BrowserContextOptions, Locator, Page } from "playwright-core" */
/** @typedef {Parameters<Page["getByRole"]>[0]} Role */
/** @typedef {{ x: number, y: number }} Point */

export const ROOT = path.resolve(import.meta.dirname, "../..");
export const TARGET = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
export const SITE = process.env.CHICANE_SITE ?? path.join(TARGET, "web");

/** @type {BrowserContextOptions} */
export const DESKTOP = { viewport: { width: 1280, height: 760 } };
/** @type {BrowserContextOptions} */
export const PHONE = { viewport: { width: 390, height: 760 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

/** Only a failing test waits this long; `CHICANE_PATIENCE` gives other seconds. The graphics are emulated, and the machine may be busy. */
export const PATIENCE_MILLISECONDS = 1000 * Number(process.env.CHICANE_PATIENCE ?? 180);

/**
 * The Chromium that `CHROMIUM` names, or the one on the path.
 * @param {string[]} [flags]
 */
export function launch(flags = []) {
  const find = "command -v chromium || command -v chromium-browser || command -v google-chrome";
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", find], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader", "--disable-quic", ...flags] });
}

/**
 * A visitor with a storage of their own. Close it when the test ends.
 * @param {Browser} browser
 * @param {BrowserContextOptions} [options]
 */
export async function newProfile(browser, options = DESKTOP) {
  const profile = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
  profile.setDefaultTimeout(PATIENCE_MILLISECONDS);
  await profile.addInitScript(paintOnlyForScreenshots);
  // This size ignores an emulated density. Without it, eframe works the size out, as it does in Safari.
  if (options.deviceScaleFactor) {
    await profile.addInitScript(() => Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize"));
  }
  return profile;
}

/** Runs in the page. The editor makes every frame, but an emulated graphics card would take a second to paint each. */
function paintOnlyForScreenshots() {
  for (const name of ["clear", "bufferData", "drawElements"]) {
    const paint = Reflect.get(WebGL2RenderingContext.prototype, name);
    /** @this {WebGL2RenderingContext} @param {unknown[]} given */
    const ifWatched = function (...given) {
      if (document.body.hasAttribute("data-watched")) paint.apply(this, given);
    };
    Reflect.set(WebGL2RenderingContext.prototype, name, ifWatched);
  }
}

/**
 * Asks again and again until the answer is something, and gives that.
 * @template T
 * @param {string} what
 * @param {() => Promise<T>} ask
 * @returns {Promise<NonNullable<T>>}
 */
export async function until(what, ask) {
  const deadline = Date.now() + PATIENCE_MILLISECONDS;
  while (Date.now() < deadline) {
    const answer = await ask();
    if (answer) return answer;
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  throw new Error(`gave up waiting for ${what}`);
}

export class Tab {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /**
   * Opens the editor, and waits for its first picture.
   * @param {BrowserContext} profile
   * @param {string} address
   */
  static async open(profile, address) {
    const tab = new Tab(await profile.newPage());
    await tab.page.goto(address);
    await tab.waitForEditor();
    return tab;
  }

  async reload() {
    await this.page.reload();
    await this.waitForEditor();
  }

  async waitForEditor() {
    await this.page.locator("canvas[data-frames], #progress[hidden]").first().waitFor({ state: "attached" });
    await this.settle();
  }

  /** Waits until the editor has taken in all that was done to it, and has drawn the result. */
  async settle() {
    // One frame takes the input, the next shows what came of it, and a new dialog takes one to find its size.
    const failure = await this.#runFrames(3);
    if (failure) throw new Error(failure);
  }

  /**
   * Gives what the page says in the editor's place, if that is not running.
   * @param {number} count
   */
  #runFrames(count) {
    return this.page.evaluate(async (frames) => {
      const canvas = /** @type {HTMLElement} */ (document.getElementById("canvas"));
      const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));
      const { wake } = await import(new URL("wake.js", document.scripts[0].src).href);
      const goal = Number(canvas.dataset.frames) + frames;
      while (cover.hidden && Number(canvas.dataset.frames) < goal) {
        wake();
        await new Promise(requestAnimationFrame);
      }
      return cover.hidden ? "" : cover.innerText;
    }, count);
  }

  /**
   * The widgets with this role and name. A text must match all of the name.
   * @param {Role} role
   * @param {string | RegExp} name
   */
  widgets(role, name) {
    return this.page.locator("#mirror").getByRole(role, { name, exact: true });
  }

  /**
   * The last such widget, since a menu or a dialog comes after what it covers.
   * @param {Role} role
   * @param {string | RegExp} name
   */
  widget(role, name) {
    return this.widgets(role, name).last();
  }

  /**
   * Waits for a label that holds this text, and gives all of it.
   * @param {string | RegExp} text
   */
  async sees(text) {
    const label = this.page.locator("#mirror").getByText(text).first();
    await this.#waitFor(label);
    return (await label.textContent()) ?? "";
  }

  /** @param {string | RegExp} text */
  async shows(text) {
    return (await this.page.locator("#mirror").getByText(text).count()) > 0;
  }

  /**
   * Clicks or taps a widget, once it is there and enabled.
   * @param {string | RegExp} name
   * @param {Role} [role]
   */
  async press(name, role = "button") {
    await this.click(await this.middleOf(this.widgets(role, name).and(this.page.locator(":not([aria-disabled])")).last()));
  }

  /**
   * Presses one widget after another, as down a menu.
   * @param {(string | RegExp)[]} names
   */
  async choose(...names) {
    for (const name of names) await this.press(name);
  }

  /**
   * Takes an option from a list that drops down.
   * @param {string} list
   * @param {string | RegExp} option
   */
  async pick(list, option) {
    await this.press(list, "combobox");
    await this.press(option);
  }

  /**
   * Types over what a field holds.
   * @param {string} name
   * @param {string} text
   * @param {Role} [role]
   */
  async fillIn(name, text, role = "textbox") {
    await this.press(name, role);
    await this.key("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
    await this.settle();
  }

  /** @param {string} key Such as `Enter` or `Control+z`. */
  async key(key) {
    await this.page.keyboard.press(key);
    await this.settle();
  }

  /**
   * The page's clock stands still meanwhile: a press that lasts is no click, and a busy machine can make any press last.
   * @param {Point} at
   */
  async click({ x, y }) {
    const isByTouch = await this.page.evaluate(() => {
      const now = performance.now();
      performance.now = () => now;
      return navigator.maxTouchPoints > 0;
    });
    await (isByTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
    await this.settle();
    await this.page.evaluate(() => Reflect.deleteProperty(performance, "now"));
  }

  /**
   * Scrolls a widget into sight, and gives the middle of what is seen of it once it has come to rest.
   * @param {Locator} widget
   * @returns {Promise<Point>}
   */
  async middleOf(widget) {
    await this.#waitFor(widget);
    await widget.dispatchEvent("reveal");
    let former = "";
    const box = await until("a widget to come to rest", async () => {
      await this.settle();
      const now = await widget.boundingBox();
      const isAtRest = JSON.stringify(now) === former;
      former = JSON.stringify(now);
      return isAtRest ? now : null;
    });
    const top = Math.max(box.y, 0);
    const bottom = Math.min(box.y + box.height, this.page.viewportSize()?.height ?? Infinity);
    return { x: box.x + box.width / 2, y: (top + bottom) / 2 };
  }

  /**
   * The file that `action` downloads.
   * @param {() => Promise<void>} action
   */
  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }

  /**
   * Drops files on the editor.
   * @param {Record<string, string | Uint8Array>} files Their contents by name.
   */
  async drop(files) {
    const listed = Object.entries(files).map(([name, contents]) => ({ name, bytes: [...Buffer.from(contents)] }));
    await this.page.locator("#canvas").evaluate((canvas, dropped) => {
      const dataTransfer = new DataTransfer();
      for (const { name, bytes } of dropped) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      canvas.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, listed);
    await this.settle();
  }

  /**
   * Saves a screenshot, if `CHICANE_PICTURES` names a folder for them.
   * @param {string} name
   */
  async picture(name) {
    const folder = process.env.CHICANE_PICTURES;
    if (folder) await this.screenshot({ path: path.join(folder, `${name}.png`) });
  }

  /** @param {Parameters<Page["screenshot"]>[0]} [options] */
  async screenshot(options) {
    /** @param {boolean} isWatched */
    const watch = (isWatched) => this.page.evaluate((is) => document.body.toggleAttribute("data-watched", is), isWatched);
    await watch(true);
    await this.#runFrames(2);
    await watch(false);
    return this.page.screenshot(options);
  }

  /**
   * A failure says what was there instead.
   * @param {Locator} locator
   */
  async #waitFor(locator) {
    try {
      await locator.waitFor({ state: "attached" });
    } catch (cause) {
      await this.picture("failure");
      throw new Error(`no ${locator} in:\n${await this.page.locator("body").ariaSnapshot()}`, { cause });
    }
  }
}
