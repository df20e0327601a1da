// Sorting, filtering and opening a row's card. The report can be read without any of it.
const body = document.querySelector("tbody");
const headers = [...document.querySelectorAll("th")];
const rows = [...body.rows];
const filters = document.querySelector(".filters");
const dialog = document.querySelector("dialog");
const naturally = new Intl.Collator(undefined, { numeric: true }).compare;

function sortBy(header) {
  const numeric = header.classList.contains("number");
  const before = header.getAttribute("aria-sort");
  const descending = before ? before === "ascending" : numeric;
  const compare = numeric ? (a, b) => a - b : naturally;
  const keyed = rows.map((row) => ({ row, key: row.cells[header.cellIndex].dataset.key }));
  const known = keyed.filter(({ key }) => key !== undefined);
  const unknown = keyed.filter(({ key }) => key === undefined);
  known.sort((a, b) => (descending ? compare(b.key, a.key) : compare(a.key, b.key)));

  body.replaceChildren(); // at once: taking rows out one by one is far slower
  for (const { row } of [...known, ...unknown]) body.append(row);
  for (const other of headers) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", descending ? "descending" : "ascending");
}

function filter() {
  const status = filters.elements.status.value;
  const words = folded(filters.elements.words.value.trim());
  for (const row of rows) {
    const named = folded(row.querySelector(".file").dataset.key).includes(words);
    row.hidden = !named || (status !== "" && row.dataset.status !== status);
  }
  const shown = rows.filter((row) => !row.hidden).length;
  document.querySelector("#shown").textContent = shown < rows.length ? `${shown} of ${rows.length} shown` : "";
}

// macOS spells accents in file names differently from a keyboard.
function folded(text) {
  return text.normalize().toLowerCase();
}

function openCard(number) {
  const row = document.getElementById(`row-${number}`);
  const card = row.querySelector("template").content.cloneNode(true);
  const shot = row.querySelector(".shot"); // stored once, for the row and the card
  if (shot) card.querySelector(".evidence").prepend(shot.cloneNode());
  dialog.lastElementChild.replaceChildren(card);
  dialog.showModal();
}

for (const header of headers) header.addEventListener("click", () => sortBy(header));
filters.addEventListener("input", filter);
filters.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-opens]");
  if (opener) openCard(opener.dataset.opens);
  else if (target === dialog) dialog.close();
});
