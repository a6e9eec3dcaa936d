// What a person can see and reach on a page. The driver appends a call of one of these.

/** @param {Element} element @returns {string} */
const textOf = (element) => /** @type {HTMLElement} */ (element).innerText.replace(/\s+/g, " ").trim();

/** @param {string} selector @returns {HTMLElement[]} Those that are shown, and not behind a question. */
function shown(selector) {
  const all = (document.querySelector("dialog[open]") ?? document).querySelectorAll(selector);
  return /** @type {HTMLElement[]} */ ([...all]).filter((element) => element.getClientRects().length > 0);
}

/** @param {HTMLElement} control @returns {string[]} */
function namesOf(control) {
  const labels = [.../** @type {HTMLInputElement} */ (control).labels ?? []];
  return [control.getAttribute("aria-label") ?? "", ...[control, ...labels].map(textOf)];
}

/** @param {string} selector @param {string} name @returns {HTMLElement | undefined} */
function named(selector, name) {
  return shown(selector).find((control) => namesOf(control).some((own) => own.startsWith(name)));
}

/** @param {DOMRect} box @returns {boolean} */
function isOnScreen({ left, top, right, bottom }) {
  return left >= -1 && top >= -1 && right <= innerWidth + 1 && bottom <= innerHeight + 1;
}

/** @param {HTMLElement} one @returns {boolean} Whether it is under a banner, or the buttons that stay on the screen. */
function isCovered(one) {
  const { left, top, right, bottom } = one.getBoundingClientRect();
  const others = shown("#offline, #choices").filter((cover) => !cover.contains(one) && textOf(cover));
  return others.map((cover) => cover.getBoundingClientRect()).some((box) => left < box.right && box.left < right && top < box.bottom - 1 && box.top < bottom - 1);
}

/** @returns {HTMLElement[]} The elements that hold text of their own. */
function writing() {
  return shown("h1, h2, h3, p, dt, dd, th, td, li, span, strong, b, label, button, input").filter((one) => textOf(one));
}

// oxlint-disable-next-line no-unused-vars
const eyes = {
  /** @param {string} selector */
  text: (selector) => [...document.querySelectorAll(selector)].filter((one) => one.getClientRects().length).map(textOf).join(" "),
  /** @param {string} name */
  control: (name) => named(":is(button, [type=checkbox]):not(:disabled, [aria-disabled=true])", name),
  /** @param {string} name */
  field: (name) => named("input", name),
  /** @param {string} name */
  value: (name) => /** @type {HTMLInputElement | undefined} */ (named("input", name))?.value,
  /** @param {string} name */
  option: (name) => shown("select").flatMap((list) => [...list.children]).find((one) => one.textContent?.startsWith(name)),
  focus: () => document.activeElement && textOf(document.activeElement),
  width: () => document.documentElement.scrollWidth,
  charts: () => shown("svg").map((chart) => chart.querySelectorAll("polyline").length),
  /** @param {string} phrase */
  inView: (phrase) => writing().some((one) => textOf(one).includes(phrase) && isOnScreen(one.getBoundingClientRect()) && !isCovered(one)),
  /** @param {string} name */
  fieldInView: (name) => [named("input", name)].some((one) => one && isOnScreen(one.getBoundingClientRect())),
  /** Off the middle, which on a wide button is the gap between Normal and Super. @param {string} name */
  spotOn(name) {
    const button = eyes.control(name);
    button?.scrollIntoView({ block: "nearest" });
    const box = button?.getBoundingClientRect();
    return box && { x: Math.round(box.x + box.width / 4), y: Math.round(box.y + box.height / 2) };
  },
  /** A chart's text is drawn as large as that of its box. */
  smallestText: () => Math.min(...shown("#debrief :is(h2, h3, p, li, .chart)").map((one) => parseFloat(getComputedStyle(one).fontSize))),
  smallestName: () => Math.min(...shown("#lanes .name, #headline, #subline").map((one) => parseFloat(getComputedStyle(one).fontSize))),
  lowestPlot: () => Math.min(...shown("#debrief .plot").map((plot) => plot.getBoundingClientRect().height)),

  /** @returns {string[]} The text that is off the page, spills from its box, or runs into other text. */
  misfits() {
    const canScroll = getComputedStyle(document.body).overflow !== "hidden";
    // The lobby shows as many of the newest names as it has room for.
    const misfits = writing().filter((one) => !one.matches("#newest li")).filter((one) => {
      const box = one.getBoundingClientRect();
      const isClipped = getComputedStyle(one).overflow === "hidden" && one.scrollHeight > one.clientHeight + 2;
      const isOff = canScroll ? box.left < -1 || box.right > innerWidth + 1 : !isOnScreen(box);
      return isOff || isClipped || (one.clientWidth > 0 && one.scrollWidth > one.clientWidth + 1);
    });
    const crowded = shown("#crowd span, #lanes .name");
    const collisions = crowded.filter((one, n) => crowded.slice(n + 1).some((other) => {
      const a = one.getBoundingClientRect();
      const b = other.getBoundingClientRect();
      return a.left < b.right + 4 && b.left < a.right + 4 && a.top < b.bottom - 2 && b.top < a.bottom - 2;
    }));
    return [...misfits, ...collisions].map(textOf);
  },
};
