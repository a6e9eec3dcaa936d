// The book's search and filters. Without this script, the page is still whole.

/** @param {string} id @returns {HTMLInputElement} */
const control = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
/** @param {string} selector @param {ParentNode} [within] @returns {HTMLElement[]} */
const all = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
/** Lower case, without accents. @param {string} text @returns {string} */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** An example is found by its own words, and by those of the headings and prose above it. */
const items = all(".scenario, .entry").map((item) => {
  const above = [".rule", ".feature", ".game"].flatMap((section) => {
    const parent = item.closest(section);
    return parent ? all(":scope > :is(h2, h3, h4, .prose)", parent) : [];
  });
  // Neighbouring cells have no space between them in the markup.
  const cells = all("td", item);
  return { item, text: folded([item, ...cells, ...above].map((part) => part.textContent).join(" ")) };
});

function filter() {
  const words = folded(control("search").value).split(/\s+/).filter(Boolean);
  const classes = ["source", "failed"].filter((id) => control(id).checked);
  for (const { item, text } of items) {
    item.hidden = !words.every((word) => text.includes(word)) || !classes.every((name) => item.classList.contains(name));
  }
  for (const section of all("section")) section.hidden = !section.querySelector(":is(.scenario, .entry):not([hidden])");
  const shown = all(".scenario:not([hidden])").length;
  control("found").textContent = words.length || classes.length ? `${shown} of ${all(".scenario").length} scenarios` : "";
}

/** A link must work even when a filter hides what it leads to. */
function revealTarget() {
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (!target?.closest("[hidden]")) return;
  document.forms[0].reset();
  filter();
  target.scrollIntoView();
}

control("filters").hidden = false;
control("filters").addEventListener("input", () => {
  filter();
  scrollTo(0, 0);
});
control("filters").addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", revealTarget);
filter();
