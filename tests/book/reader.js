const frame = document.querySelector("iframe");

frame.addEventListener("load", async () => {
  const { contentWindow: book, contentDocument: page } = frame;
  const all = (selector) => [...page.querySelectorAll(selector)];
  const box = page.querySelector("#search");
  const isInView = (element) => {
    const { top, height } = element.getBoundingClientRect();
    return height > 0 && top >= 0 && top < book.innerHeight;
  };
  const search = (words) => {
    box.value = words;
    box.dispatchEvent(new book.Event("input", { bubbles: true }));
    return all(".scenario:not([hidden])").length;
  };
  const seen = {};

  const isCutOff = (one) => one.getBoundingClientRect().right > book.innerWidth || one.scrollWidth > one.clientWidth + 1;
  seen["cut off"] = all("main :is(table, pre, img, .scenario, .background, .entry, h2, h3, h4)").filter(isCutOff).map((one) => one.innerText.slice(0, 60));
  book.scrollTo(0, page.body.scrollHeight);
  seen["search and contents in reach at the end"] = isInView(box) && isInView(page.querySelector("#menu"));

  search("damage slows");
  const first = page.querySelector("#rules a");
  seen["first result"] = first.textContent;
  seen["first result in view"] = isInView(first);
  seen.marked = [...first.querySelectorAll("mark")].map((mark) => mark.textContent.toLowerCase());

  const link = all("nav a")[2];
  const target = page.querySelector(link.getAttribute("href"));
  link.click();
  seen["after a link"] = { search: box.value, "target in view": isInView(target) };
  await new Promise((resolve) => {
    book.addEventListener("popstate", resolve);
    book.history.back();
  });
  seen["after Back"] = box.value;
  link.click();
  search("zombie");
  link.click();
  seen["same link again"] = isInView(target);

  seen["finds words of a Background"] = search("both fleets lie") > 1;
  seen["takes curly quotes"] = search("Ann’s car") === search("Ann's car") && search("Ann’s car") > 0;
  search("goose win");
  seen["lists the rules for winning at Goose"] = all("#rules li").length > 0 && all("#rules li").every((one) => one.textContent.endsWith("The Goose game"));
  search("zzyzx");
  seen["no match"] = page.querySelector("#found").textContent;
  document.querySelector("pre").textContent = JSON.stringify(seen);
});
