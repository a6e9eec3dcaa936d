// Keeps the page up with the server's latest run. Only what has changed is replaced, so the reader keeps their place.

/** @typedef {{ edition: number, is_running: boolean, fault: string | null, needs_restart: boolean }} State */
/** @typedef {{ block: Element, top: number }[]} Place */

/** In milliseconds. */
const PULSE = 300;
export const STOPPED = "The book has stopped. Start it again, and open the new link. Drafts are kept.";

/** Each block's markup as it was served, before any filter or reader changed it. @type {WeakMap<Element, string>} */
const served = new WeakMap();
/** @type {{ place: Place, scrollY: number } | undefined} */
let lost;

/** @param {string} id @returns {HTMLElement} */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {Element} element */
const isKept = (element) => element.matches("main, nav, section, #only");
/** @param {Element} element @returns {string} */
const keyOf = (element) => (isKept(element) ? `#${element.id}` : (served.get(element) ?? ""));
/** @param {ParentNode} page @returns {Element[]} */
const rootsOf = (page) => ["nav", "main"].flatMap((name) => page.querySelector(name) ?? []);

/** A scenario that has only moved down its file is the same. @param {Element} parent */
function remember(parent) {
  for (const child of parent.children) {
    if (isKept(child)) remember(child);
    else served.set(child, child.outerHTML.replace(/ data-copy="\d+"/, ""));
  }
}

/** @param {Element} old @param {Element} fresh */
function patch(old, fresh) {
  /** @type {Map<string, Element[]>} */
  const spare = new Map();
  for (const child of [...old.children].filter(keyOf).reverse()) {
    spare.set(keyOf(child), spare.get(keyOf(child)) ?? []).get(keyOf(child))?.push(child);
  }
  const wanted = [...fresh.children].map((child) => {
    const kept = spare.get(keyOf(child))?.pop();
    if (kept && isKept(kept)) patch(kept, child);
    else kept?.querySelector(".copy")?.setAttribute("data-copy", child.querySelector(".copy")?.getAttribute("data-copy") ?? "");
    return kept ?? child;
  });
  for (const child of [...spare.values()].flat()) child.remove();
  for (const { name, value } of fresh.attributes) if (name.startsWith("data-")) old.setAttribute(name, value);
  // What is not from the server, such as the editor, is stepped over. Moving it would take its focus.
  let next = old.firstElementChild;
  for (const child of wanted) {
    while (next && !keyOf(next)) next = next.nextElementSibling;
    if (child === next) next = next.nextElementSibling;
    else old.insertBefore(child, next);
  }
}

/** What is in view, each with its height in the window: the editor first, and then from the top. @returns {Place} */
function placeInView() {
  const blocks = scrollY > 0 ? [...document.querySelectorAll("section > :not(section)")] : [];
  const boxes = blocks.map((block) => ({ block, box: block.getBoundingClientRect() }));
  const inView = boxes.filter(({ box }) => box.bottom > 0 && box.top < innerHeight && box.height > 0);
  inView.sort((a, b) => Number(b.block.id === "draft_form") - Number(a.block.id === "draft_form"));
  const sections = inView.flatMap(({ block }) => block.closest("section[id]") ?? []);
  return [...inView.map(({ block }) => block), ...sections].map((block) => ({ block, top: block.getBoundingClientRect().top }));
}

/** A file that cannot be read leaves the book, so the place is remembered until it returns. @param {Place} place */
function returnTo(place) {
  lost = undefined;
  for (const { block, top } of place) {
    const now = block.isConnected ? block : document.getElementById(block.id);
    if (now) return scrollBy(0, now.getBoundingClientRect().top - top);
  }
  if (place.length) lost = { place, scrollY };
}

/** @param {() => void} onRewritten */
async function refresh(onRewritten) {
  const answer = await fetch(".");
  if (!answer.ok) throw new Error(STOPPED);
  const fresh = new DOMParser().parseFromString(await answer.text(), "text/html");
  const place = lost?.scrollY === scrollY ? lost.place : placeInView();
  const [form, focused] = [part("draft_form"), /** @type {HTMLElement | null} */ (document.activeElement)];
  const unfolded = [...document.querySelectorAll("nav details")].map((details) => details.hasAttribute("open"));
  rootsOf(fresh).forEach(remember);
  rootsOf(document).forEach((root, at) => patch(root, rootsOf(fresh)[at]));
  document.querySelectorAll("nav details").forEach((details, at) => details.toggleAttribute("open", unfolded[at] ?? false));
  document.querySelector("body > .shared")?.remove();
  document.body.prepend(...fresh.querySelectorAll("body > .shared"));
  document.body.dataset.edition = fresh.body.dataset.edition;
  if (!form.isConnected) document.querySelector("main")?.prepend(form);
  dispatchEvent(new Event("rewritten"));
  onRewritten();
  if (focused !== document.activeElement) focused?.focus({ preventScroll: true });
  returnTo(place);
}

/** @param {State} state @returns {string} */
function told({ is_running, fault, needs_restart }) {
  const problems = document.querySelectorAll("main > .problem");
  const first = problems[0]?.lastChild?.textContent?.split("\n")[0];
  return [
    needs_restart ? "The Rust code has changed, so these results may be out of date. The book needs a restart." : "",
    is_running ? "Running the features…" : fault,
    problems.length > 1 ? `${first} (${problems.length - 1} more at the top of the book)` : first,
  ].filter(Boolean).join(" ");
}

/** @param {() => void} onRewritten */
export function follow(onRewritten) {
  const look = async () => {
    let text = STOPPED;
    try {
      /** @type {State} */
      const state = await (await fetch("state")).json();
      if (String(state.edition) !== document.body.dataset.edition) await refresh(onRewritten);
      text = told(state);
    } catch {
      // There is no server, or a new one that does not know this link.
    }
    if (part("live_state").textContent !== text) part("live_state").textContent = text;
    setTimeout(look, text === STOPPED ? 10 * PULSE : PULSE);
  };
  rootsOf(document).forEach(remember);
  void look();
}
