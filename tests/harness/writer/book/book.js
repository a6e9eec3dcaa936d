// The book's search, filters and contents. Without this script, the page is still whole.

/** @typedef {{ search: string, only: string[] }} Filter */

const KINDS = ["source", "failed", "pending"];
/** Each key typed would otherwise mark most letters of the book. */
const SHORTEST_MARKED = 2;

/** @param {string} id @returns {HTMLInputElement} */
const control = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
/** @param {string} selector @param {ParentNode} [within] @returns {HTMLElement[]} */
const all = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
/** Lower case, without accents. @param {string} text @returns {string} */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
/** Also without punctuation, so that Ann’s is Anns and 1,000 is 1000. @param {string} text @returns {string} */
const bare = (text) => folded(text).replace(/['‘’]|(?<=\d),(?=\d{3})/g, "").replace(/[^\p{L}\p{N}]+/gu, " ");

/** The words in a picture are not searched. @param {Node} element @returns {Text[]} */
function textsIn(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  return texts.filter((text) => !text.parentElement?.closest(".pictures, .row"));
}

/** @param {Node[]} elements @returns {string} */
const wordsIn = (elements) => bare(elements.flatMap(textsIn).map((text) => text.data).join(" "));

/** An example is found by its own words, and by those of the headings, prose and Backgrounds above it. */
const items = all(".scenario, .entry").map((item) => {
  const above = [".rule", ".feature", ".game"].flatMap((section) => {
    const parent = item.closest(section);
    return parent ? all(":scope > :is(h2, h3, h4, .prose, .background)", parent) : [];
  });
  return { item, text: wordsIn([item, ...above]) };
});

/** @param {Filter} filter */
function show({ search, only }) {
  const words = bare(search).split(" ").filter(Boolean);
  /** @param {string} text */
  const matches = (text) => words.every((word) => text.includes(word));
  for (const mark of all("mark")) mark.replaceWith(...mark.childNodes);
  document.body.normalize();
  for (const { item, text } of items) item.hidden = !matches(text) || !isOfKind(item, only);
  for (const section of all("section")) section.hidden = !section.querySelector(":is(.scenario, .entry):not([hidden])");

  const titles = all(".rule:not([hidden]) > h4").filter((title) => words.length && matches(wordsIn([title])));
  control("rules").replaceChildren(...titles.map(listed));
  const kinds = only.length ? `only ${only.join(", ").replace("failed, pending", "failed or pending")}` : "";
  const terms = [words.length ? `“${search.trim()}”` : "", kinds].filter(Boolean).join(", ");
  control("front").hidden = Boolean(terms);
  control("found").textContent = terms && tally(terms, words.length > 0);
  highlight(folded(search).split(/[^\p{L}\p{N}]+/u).filter((word) => word.length >= SHORTEST_MARKED));
}

/** Failed and pending widen each other, and source narrows both. @param {HTMLElement} item @param {string[]} kinds */
function isOfKind({ classList }, kinds) {
  const statuses = kinds.filter((kind) => kind !== "source");
  const hasStatus = statuses.length === 0 || statuses.some((status) => classList.contains(status));
  return hasStatus && (classList.contains("source") || !kinds.includes("source"));
}

/** @param {HTMLElement} title @returns {HTMLElement} */
function listed(title) {
  const [entry, chapter] = [document.createElement("li"), document.createElement("small")];
  chapter.textContent = title.closest(".game")?.querySelector("h2")?.textContent ?? "";
  entry.append(...title.cloneNode(true).childNodes, " ", chapter);
  return entry;
}

/** @param {string} terms @param {boolean} hasWords @returns {string} */
function tally(terms, hasWords) {
  const [scenarios, steps] = [".scenario", ".entry"].map((kind) => all(`${kind}:not([hidden])`).length);
  if (hasWords && scenarios + steps === 0) return `Nothing matches ${terms}. Try fewer or other words.`;
  return `${scenarios} of ${all(".scenario").length} scenarios match ${terms}.`;
}

/** @param {string[]} words */
function highlight(words) {
  const shown = all("#rules, section:not([hidden]) > :not(section, [hidden])");
  for (const word of words) {
    for (const text of shown.flatMap(textsIn)) {
      const haystack = folded(text.data);
      // Folding may change the length of a text, and then the places do not carry over.
      if (haystack.length !== text.length) continue;
      // From the right, so that the places still to come stay where they are.
      for (let at = haystack.lastIndexOf(word); at >= 0; at = haystack.slice(0, at).lastIndexOf(word)) {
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
  const filter = /** @type {Filter} */ (history.state ?? { search: "", only: [] });
  control("search").value = filter.search;
  for (const kind of KINDS) control(kind).checked = filter.only.includes(kind);
  show(filter);
}

/** @param {boolean} isOpen */
const openContents = (isOpen) => control("menu").setAttribute("aria-expanded", String(isOpen));

addEventListener("input", () => {
  const filter = { search: control("search").value, only: KINDS.filter((kind) => control(kind).checked) };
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
  history.pushState(null, "", hash);
  restore();
  openContents(false);
  document.getElementById(decodeURIComponent(hash.slice(1)))?.scrollIntoView();
});
addEventListener("popstate", restore);
control("menu").addEventListener("click", () => openContents(control("menu").ariaExpanded !== "true"));
control("filters").addEventListener("submit", (event) => event.preventDefault());
for (const id of ["filters", "menu", "only"]) control(id).hidden = false;
restore();
