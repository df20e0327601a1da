// Sorts and filters the overview's list. `open(numbers, index)` is called to show a card among those listed.
const naturally = new Intl.Collator(undefined, { numeric: true }).compare;
const folded = (text) => text.normalize().toLowerCase(); // macOS spells accents in file names differently from a keyboard

export class Overview {
  #root;

  constructor(root, open) {
    this.#root = root;
    root.addEventListener("input", () => this.#filter());
    root.addEventListener("click", ({ target }) => {
      const opener = target.closest("[data-opens], summary"); // a summary only unfolds a game's other pictures
      if (target.closest("th")) this.#sortBy(target.closest("th"));
      else if (opener?.dataset.opens) open(...this.#neighbours(opener));
    });
  }

  // Shows a newer overview from the server, and keeps the user's filters, order, focus and what was unfolded.
  replace(html) {
    const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content;
    if (!html || !this.#root.firstElementChild) return this.#root.replaceChildren(fresh);
    const [focused, kind, size] = [document.activeElement.id, this.#find("input:checked").id, this.#find("#show-size").value];
    for (const { id } of this.#root.querySelectorAll("details[open]")) fresh.getElementById(id)?.setAttribute("open", "");
    for (const option of fresh.querySelectorAll("#show-size option")) option.selected = option.value === size;
    for (const part of fresh.querySelectorAll("[data-part]")) this.#find(`[data-part="${part.dataset.part}"]`).replaceWith(part);
    (document.getElementById(kind) ?? this.#find("[type=radio]")).checked = true;
    this.#sort();
    this.#filter();
    document.getElementById(focused)?.focus({ preventScroll: true });
  }

  numbersOf(kind) {
    return [...this.#root.querySelectorAll(`[data-kind="${kind}"]`)].map((row) => row.dataset.opens);
  }

  #find(selector) {
    return this.#root.querySelector(selector);
  }

  #neighbours(opener) {
    const numbers = [...this.#root.querySelectorAll("tbody tr:not([hidden])")].map((row) => row.dataset.opens);
    const index = numbers.indexOf(opener.dataset.opens);
    return index < 0 ? [[opener.dataset.opens], 0] : [numbers, index];
  }

  #sortBy(header) {
    const before = header.getAttribute("aria-sort");
    const descending = before ? before === "ascending" : "descendingFirst" in header.dataset;
    this.#find("[aria-sort]")?.removeAttribute("aria-sort");
    header.setAttribute("aria-sort", descending ? "descending" : "ascending");
    this.#sort();
    if (this.#find("table").getBoundingClientRect().top < this.#find("thead").getBoundingClientRect().top - 2) {
      this.#find("table").scrollIntoView();
    }
  }

  #sort() {
    const [header, body] = [this.#find("[aria-sort]"), this.#find("tbody")];
    if (!header) return;
    const direction = header.getAttribute("aria-sort") === "ascending" ? 1 : -1;
    const compare = header.matches(".number, .date") ? (a, b) => a - b : naturally;
    const keyed = [...body.rows].map((row) => ({ row, key: row.cells[header.cellIndex].dataset.key }));
    keyed.sort((a, b) => (a.key && b.key ? direction * compare(a.key, b.key) : !a.key - !b.key)); // blanks go last
    body.replaceChildren(); // at once: taking rows out one by one is far slower
    for (const { row } of keyed) body.append(row);
  }

  // Each kind's count is that of the rows which pass the other filters.
  #filter() {
    const chosen = [...this.#root.querySelectorAll(".filters select")].filter(({ value }) => value);
    const [kind, words] = [this.#find(".filters input:checked").value, folded(this.#find("[type=search]").value.trim())];
    const [rows, counts] = [[...this.#find("tbody").rows], {}];
    for (const row of rows) {
      const isNamed = [...row.querySelectorAll(".file button")].some((name) => folded(name.textContent).includes(words));
      const passes = isNamed && chosen.every(({ name, value }) => row.dataset[name] === value);
      if (passes) for (const each of ["", row.dataset.kind]) counts[each] = (counts[each] ?? 0) + 1;
      row.hidden = !passes || (kind !== "" && kind !== row.dataset.kind);
    }
    for (const { value, parentElement } of this.#root.querySelectorAll(".filters [type=radio]")) {
      parentElement.querySelector("b").textContent = (counts[value] ?? 0).toLocaleString("en");
    }
    this.#find(".nothing-found").hidden = rows.some((row) => !row.hidden);
  }
}
