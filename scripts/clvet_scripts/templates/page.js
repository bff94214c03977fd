"use strict";
const byId = (id) => document.getElementById(id);

function showPrecision(chosen) {
  for (const button of byId("precisions").children)
    button.setAttribute("aria-pressed", button.textContent === chosen);
  for (const image of document.querySelectorAll("img[data-precision]"))
    image.hidden = ![chosen, ""].includes(image.dataset.precision);
}

const FIRST_ROWS = 25, MORE_ROWS = 200;
const cases = JSON.parse(byId("case-data").textContent);
const searched = cases.map((row) => row.slice(0, 4).join(" ").toLowerCase());
let matches = [], shownCount = 0;

function append(parent, tag, text = "", className = "") {
  return parent.appendChild(
    Object.assign(document.createElement(tag), { textContent: text, className }));
}

function appendCase([name, device, setting, status, tone, ...figures]) {
  const [reason, replay] = figures.splice(-2);
  const row = append(byId("rows"), "tr");
  append(append(row, "td", "", "prose"), "code", name);
  for (const text of [device, setting]) append(row, "td", text);
  append(append(row, "td"), "span", status, `badge ${tone}`);
  for (const text of figures) append(row, "td", text, "number");
  if (!reason && !replay) return;
  const detail = append(append(byId("rows"), "tr", "", "detail"), "td");
  detail.colSpan = row.children.length;
  for (const text of [reason, replay]) append(detail, "pre", text);
}

function showMore(count) {
  matches.slice(shownCount, shownCount + count).forEach(appendCase);
  shownCount = Math.min(shownCount + count, matches.length);
  byId("shown").textContent = `${shownCount} of ${matches.length.toLocaleString("en")} shown`;
  byId("more").hidden = shownCount === matches.length;
}

function filterCases() {
  const words = byId("filter").value.toLowerCase().split(/\s+/);
  matches = cases.filter((_, index) => words.every((word) => searched[index].includes(word)));
  shownCount = 0;
  byId("rows").replaceChildren();
  showMore(FIRST_ROWS);
}

/* The text is selected too, for a browser that keeps its clipboard from the page. */
async function copyReplay(button) {
  const code = button.previousElementSibling;
  getSelection().selectAllChildren(code);
  await navigator.clipboard.writeText(code.textContent);
  button.textContent = "Copied";
}

/* Paper has no buttons, so it gets all that they would show. The style sheet adds the other types. */
function unfoldForPrinting() {
  const folded = [...document.querySelectorAll("details:not([open])")], count = shownCount;
  for (const details of folded) details.open = true;
  showMore(matches.length);
  if (matches.length < cases.length)
    byId("shown").textContent += `: those of ${cases.length} that match “${byId("filter").value}”`;
  addEventListener("afterprint", () => {
    for (const details of folded) details.open = false;
    filterCases();
    showMore(count - shownCount);
  }, { once: true });
}

addEventListener("beforeprint", unfoldForPrinting);
document.addEventListener("click", ({ target }) => {
  const link = target.closest("[data-filter]");
  if (link) {
    byId("filter").value = link.dataset.filter;
    filterCases();
  }
  if (target.matches(".replay button")) copyReplay(target);
  if (target.matches("#precisions button")) showPrecision(target.textContent);
  if (target.matches("#more")) showMore(MORE_ROWS);
});
byId("filter").addEventListener("input", filterCases);
byId("precisions").hidden = byId("precisions").children.length < 2;
showPrecision(byId("precisions").firstElementChild?.textContent);
filterCases();
