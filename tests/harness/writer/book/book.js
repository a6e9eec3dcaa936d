// The book's search, filters and contents. Without this script, the page is still whole.

/** @typedef {{ search: string, tag: string, checked: string[] }} Filter */

const BOXES = ["alone", "failed", "pending"];
/** Each key typed would otherwise mark most letters of the book. */
const SHORTEST_MARKED = 2;
/** Scripts that put no spaces between their words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

/** @param {string} id @returns {HTMLInputElement} */
const control = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
/** @param {string} selector @param {ParentNode} [within] @returns {HTMLElement[]} */
const all = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
/** Lower case, without accents. @param {string} text @returns {string} */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
/** Also without punctuation, so that Ann’s is Anns and 1,000 is 1000. @param {string} text @returns {string} */
const bare = (text) => folded(text).replace(/['‘’]|(\d),(?=\d{3})/g, "$1").replace(/[^\p{L}\p{N}]+/gu, " ");

/** The words in a picture are not searched. @param {Node} element @returns {Text[]} */
function textsIn(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  return texts.filter((text) => !text.parentElement?.closest(".pictures, .row, button"));
}

/** With a space before each. @param {Node[]} elements @returns {string} */
const wordsIn = (elements) => ` ${bare(elements.flatMap(textsIn).map((text) => text.data).join(" "))}`;

/** An example or a rule is found by its own words, and by those of the headings, prose and Backgrounds above it. */
function index() {
  /** @type {Map<Element | null, { titles: string, text: string }>} */
  const sections = new Map();
  for (const section of all("section")) {
    const above = sections.get(section.parentElement) ?? { titles: "", text: "" };
    const own = (/** @type {string} */ selector) => wordsIn([...section.children].filter((it) => it.matches(selector)));
    const titles = own("h2, h3, h4");
    sections.set(section, { titles: above.titles + titles, text: above.text + titles + own(".prose, .background") });
  }
  const items = all("section > :is(.scenario, .unwritten, .entry)").map((item) => {
    const parts = item.dataset.statuses ? [item] : all(".rows", item);
    return { item, parts, texts: [wordsIn([item]), sections.get(item.parentElement)?.text ?? ""] };
  });
  return { sections, items };
}

/** It is made when a filter first needs it. @type {ReturnType<typeof index> | undefined} */
let book;
let isFiltered = false;

/** @param {Filter} filter */
function show({ search, tag, checked }) {
  const terms = search.trim().split(/\s+/);
  const words = bare(terms.filter((term) => !term.startsWith("@")).join(" ")).split(" ").filter(Boolean);
  const tags = [...terms.filter((term) => term.startsWith("@")).map((term) => term.slice(1)), tag].filter(Boolean);
  const statuses = checked.filter((box) => box !== "alone");
  const told = [
    words.length || search.includes("@") ? `“${search.trim()}”` : "",
    tag && `only @${tag}`,
    statuses.length ? `only ${statuses.join(" or ")}` : "",
  ].filter(Boolean).join(", ");
  const isAlone = document.body.classList.toggle("rules-alone", checked.includes("alone"));
  control("front").hidden = Boolean(told);
  control("found").textContent = isAlone ? "The rules alone." : "";
  if (!told && !isFiltered) return;
  isFiltered = Boolean(told);

  const { sections, items } = (book ??= index());
  const starts = words.map((word) => (UNSPACED.test(word) ? word : ` ${word}`));
  /** @param {(string | undefined)[]} texts */
  const matches = (...texts) => starts.every((start) => texts.some((text) => text?.includes(start)));
  const isWanted = facets(tags, statuses);
  for (const mark of all("mark")) mark.replaceWith(...mark.childNodes);
  document.body.normalize();
  for (const { item, parts, texts } of items) {
    for (const part of parts) part.hidden = !isWanted(part);
    item.hidden = !matches(...texts) || !(parts.length ? parts.some((part) => !part.hidden) : isWanted(item));
  }
  for (const section of all("section")) {
    section.hidden = !section.querySelector("section > :is(.scenario, .unwritten, .entry):not([hidden])");
  }

  /** The lower the better. @param {HTMLElement} title */
  const rank = (title) => {
    const above = sections.get(title.parentElement);
    return [wordsIn([title]), above?.titles, above?.text].findIndex((text) => matches(text));
  };
  const titles = (words.length ? all(".rule:not([hidden]) > h4") : []).map((title) => ({ title, rank: rank(title) }));
  const found = titles.filter((it) => it.rank >= 0).sort((a, b) => a.rank - b.rank);
  // Those that have the words only in their prose are listed if no title has them.
  const best = found.filter((it) => it.rank < 2 || found[0].rank === 2);
  control("rules").replaceChildren(...best.map((it) => listed(it.title)));
  for (const count of all("[data-count]")) {
    count.textContent = String(all("section > .scenario:not([hidden])", control(count.dataset.count ?? "")).length);
  }
  if (told) control("found").textContent = tally(told, isAlone);
  highlight(folded(search.replace(/(^|\s)@\S*/g, " ")).split(/[^\p{L}\p{N}]+/u));
}

/**
 * Statuses widen each other, and tags narrow. A tag that the book does not have is taken for the start of one.
 * @param {string[]} tags @param {string[]} statuses @returns {(part: HTMLElement) => boolean}
 */
function facets(tags, statuses) {
  const known = all("#tag option").map((option) => option.getAttribute("value") ?? "");
  const meant = tags.map((tag) => (known.includes(tag) ? [tag] : known.filter((it) => folded(it).startsWith(folded(tag)))));
  /** @param {string | undefined} list @param {string[]} wanted */
  const hasAny = (list, wanted) => Boolean(list?.split(" ").some((word) => wanted.includes(word)));
  return ({ dataset }) =>
    meant.every((any) => hasAny(dataset.tags, any)) && (statuses.length === 0 || hasAny(dataset.statuses, statuses));
}

/** @param {HTMLElement} title @returns {HTMLElement} */
function listed(title) {
  const [entry, chapter] = [document.createElement("li"), document.createElement("small")];
  chapter.textContent = title.closest(".game")?.querySelector("h2")?.textContent ?? "";
  entry.append(...title.cloneNode(true).childNodes, " ", chapter);
  return entry;
}

/** @param {string} told @param {boolean} isAlone @returns {string} */
function tally(told, isAlone) {
  if (all("section:not([hidden])").length === 0) {
    return `Nothing matches ${told}.${told.startsWith("“") ? " Try fewer or other words." : ""}`;
  }
  const [kind, noun] = isAlone ? [".rule[id]", "rules"] : ["section > .scenario", "scenarios"];
  return `${all(`${kind}:not([hidden])`).length} of ${all(kind).length} ${noun} match ${told}.`;
}

/** @param {string[]} words */
function highlight(words) {
  const shown = all("#rules, section:not([hidden]) > :not(section, button, form, [hidden])");
  for (const word of words.filter((it) => it.length >= SHORTEST_MARKED)) {
    for (const text of shown.flatMap(textsIn)) {
      const haystack = folded(text.data);
      // Folding may change the length of a text, and then the places do not carry over.
      if (haystack.length !== text.length) continue;
      // From the right, so that the places still to come stay where they are.
      for (let at = haystack.lastIndexOf(word); at >= 0; at = haystack.slice(0, at).lastIndexOf(word)) {
        if (/[\p{L}\p{N}]/u.test(haystack[at - 1] ?? "") && !UNSPACED.test(word)) continue;
        const range = new Range();
        range.setStart(text, at);
        range.setEnd(text, at + word.length);
        range.surroundContents(document.createElement("mark"));
      }
    }
  }
}

/** Each entry of the browser's history keeps its own filter, so Back returns to the results. */
function restore() {
  /** @type {Filter} */
  const filter = { search: "", tag: "", checked: [], ...history.state };
  control("search").value = filter.search;
  control("tag").value = filter.tag;
  for (const box of BOXES) control(box).checked = filter.checked.includes(box);
  for (const id of ["filters", "menu", "only"]) control(id).hidden = false;
  show(filter);
}

/** @param {boolean} isOpen */
const openContents = (isOpen) => control("menu").setAttribute("aria-expanded", String(isOpen));

document.querySelector("header")?.addEventListener("input", () => {
  const checked = BOXES.filter((box) => control(box).checked);
  const filter = { search: control("search").value, tag: control("tag").value, checked };
  history.replaceState(filter, "");
  show(filter);
  openContents(false);
  scrollTo(0, 0);
});
// A link within the book leads to its place in the whole book, whatever the filter hides.
addEventListener("click", (event) => {
  const hash = /** @type {Element} */ (event.target).closest("a[href^='#']")?.getAttribute("href");
  if (!hash || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  const target = document.getElementById(decodeURIComponent(hash.slice(1)));
  const staysAlone = control("alone").checked && !target?.closest(".scenario, #step_vocabulary");
  history.pushState({ checked: staysAlone ? ["alone"] : [] }, "", hash);
  restore();
  openContents(false);
  target?.scrollIntoView();
});
addEventListener("popstate", restore);
// The live book has put a newer run in the page.
addEventListener("rewritten", () => {
  book = undefined;
  restore();
});
control("menu").addEventListener("click", () => openContents(control("menu").getAttribute("aria-expanded") !== "true"));
control("filters").addEventListener("submit", (event) => event.preventDefault());
restore();
