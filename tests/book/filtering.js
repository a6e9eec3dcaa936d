const frame = document.querySelector("iframe");

frame.addEventListener("load", () => {
  const { contentWindow: book, contentDocument: page } = frame;
  /** @param {string} selector */
  const shown = (selector) => [...page.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  /** @param {string} search @param {string[]} kinds */
  const filter = (search, kinds, tag = "") => {
    page.querySelector("#tag").value = tag;
    page.querySelector("#search").value = search;
    for (const box of page.querySelectorAll("#only input")) box.checked = kinds.includes(box.id);
    page.querySelector("#search").dispatchEvent(new book.Event("input", { bubbles: true }));
    return shown(".scenario").map((one) => one.id);
  };
  const seen = {};

  // 700 is about the width of a printed page.
  seen["cut off"] = [320, 600, 700, 960, 1400].flatMap((width) => {
    frame.width = width;
    frame.getBoundingClientRect();
    const wide = shown("main, .prose, .scenario, .table").filter((one) => one.scrollWidth > one.clientWidth + 1);
    return wide.map((one) => `${width}: ${one.innerText.slice(0, 40)}`);
  });
  frame.width = 360;
  const lines = (one) => Math.round(one.scrollHeight / parseFloat(book.getComputedStyle(one).lineHeight));
  seen["lines of a drawing"] = shown(".prose pre").map((one) => lines(one) - Math.round(13 / parseFloat(book.getComputedStyle(one).lineHeight)));
  seen["lines of a table's first cell"] = lines(shown(".prose td")[0]);
  seen["@wip"] = filter("@wip", []);
  seen["rows of @wip"] = shown(".examples td[data-column=count]").map((one) => one.textContent);
  seen["rules agreed"] = shown(".unwritten").length;
  seen["by tag"] = filter("", [], "slow");
  seen["count of the game"] = page.querySelector("nav [data-count]").textContent;
  seen["inside a word"] = filter("iped", []);
  seen["rules alone"] = [filter("", ["alone"]), shown("h4 a").map((one) => one.textContent)];
  seen.pending = filter("", ["pending"]);
  seen["failed or pending"] = filter("", ["failed", "pending"]);
  seen.failed = filter("", ["failed"]);
  seen["problems in view"] = shown(".problem").length;
  filter("“anns pit stop”, mends?", []);
  seen["rules found"] = page.querySelector("#rules").textContent;

  const click = new book.MouseEvent("click", { bubbles: true, cancelable: true, ctrlKey: true });
  book.addEventListener("click", () => {
    seen["follows a click with Ctrl itself"] = click.defaultPrevented;
    click.preventDefault();
  });
  page.querySelector("#rules a").dispatchEvent(click);
  document.querySelector("pre").textContent = JSON.stringify(seen);
});
