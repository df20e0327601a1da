// One result: its card, its record, and the corrections made to it. The server does all the scoring.
import * as api from "./api.js";
import { askBoard, askScore, askTile } from "./dialogs.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

function fromTemplate(id) {
  return document.getElementById(id).content.firstElementChild.cloneNode(true);
}

// The server has escaped every name and message in a card.
function parsed(card) {
  const template = document.createElement("template");
  template.innerHTML = card;
  return template.content.firstElementChild;
}

export class Result {
  element = document.createElement("div");
  record = null; // with corrections; null until it has been read
  #original = null; // { record, context, card } as read; null for a typed board
  #edits = {};
  #page;

  // `page` has changed(result), notify(text) and remove(result).
  constructor(page) {
    this.#page = page;
    this.element.addEventListener("click", (event) => this.#act(event.target.closest("[data-action]")));
    this.element.addEventListener("keydown", (event) => this.#moveFocus(event));
  }

  async read(file, name) {
    this.element.replaceChildren(fromTemplate("waiting"));
    this.element.querySelector("h3").textContent = name;
    try {
      if (!file) throw new Error("the file cannot be opened");
      const answer = await api.read(file, name);
      this.#original = { ...answer, card: parsed(answer.card) };
    } catch (error) {
      this.#original = failure(name, error.message);
    }
    this.#show(this.#original.record, this.#original.card.cloneNode(true));
  }

  async edit(changes) {
    const edits = { ...this.#edits, ...changes };
    const { record, card } = await api.correct(this.#original, edits);
    const element = parsed(card);
    const shot = this.#original?.card.querySelector(".shot");
    if (shot) element.querySelector(".evidence").prepend(shot.cloneNode());
    this.#edits = edits;
    this.#show(record, element);
  }

  // What a screen reader says when the result arrives or changes.
  get spoken() {
    const { path, estimate, in_game: score, message } = this.record;
    const figures = [estimate !== null && `estimate ${estimate}`, score !== null && `in-game score ${score}`];
    return `${path ?? "Typed board"}: ${[...figures, message].filter(Boolean).join(", ")}`;
  }

  focus(selector = ".card") {
    const target = this.element.querySelector(selector);
    if (target.matches(".tile")) {
      // The board is one stop for the Tab key.
      for (const tile of this.element.querySelectorAll(".tile")) tile.tabIndex = tile === target ? 0 : -1;
    }
    target.focus();
  }

  #show(record, card) {
    this.record = record;
    this.element.replaceChildren(card);
  }

  async #act(button) {
    if (!button) return;
    if (button.dataset.action === "remove") return this.#page.remove(this);
    try {
      const focused = await this.#change(button.dataset);
      if (!focused) return;
      this.focus(focused);
      this.#page.changed(this);
    } catch (error) {
      this.#page.notify(api.sentence(error.message));
    }
  }

  // Resolves to a selector for what to focus in the new card, or to false if the user cancelled.
  async #change({ action, ...tile }) {
    const edit = (changes) => this.edit(changes);
    switch (action) {
      case "tile": {
        const [row, column] = [Number(tile.row), Number(tile.column)];
        const save = (value) => edit({ tiles: [...(this.#edits.tiles ?? []), [row, column, value]] });
        return (await askTile({ row, column, value: tile.value }, save)) && tileAt(row, column);
      }
      case "score": {
        const text = this.#edits.score ?? scoreText(this.#original); // a typed board always has the first
        return (await askScore(text, edit)) && '[data-action="score"]';
      }
      case "board":
        return (await askBoard(({ board, score }) => edit({ board, score: score || null }))) && ".card";
      case "confirm":
        await edit({ confirmed: true });
        return ".card";
      case "undo":
        this.#edits = {};
        this.#show(this.#original.record, this.#original.card.cloneNode(true));
        return ".card";
    }
  }

  #moveFocus(event) {
    if (!event.target.matches(".tile") || !(event.key in ARROWS)) return;
    event.preventDefault();
    const [down, right] = ARROWS[event.key];
    const next = tileAt(Number(event.target.dataset.row) + down, Number(event.target.dataset.column) + right);
    if (this.element.querySelector(next)) this.focus(next);
  }
}

function tileAt(row, column) {
  return `[data-row="${row}"][data-column="${column}"]`;
}

// As the game showed it, so that saving "20.0k" unchanged makes it neither 20000 nor "20k".
function scoreText({ record: { in_game: score }, context: { score_step: step } }) {
  if (step === 1) return score;
  const [unit, suffix] = score >= 1e6 && step > 1e3 ? [1e6, "M"] : [1e3, "k"];
  return (score / unit).toFixed(Math.max(0, Math.log10(unit / step))) + suffix;
}

// For a file that the server never read, and so made no card for.
function failure(name, message) {
  const card = fromTemplate("failure");
  card.querySelector("h3").textContent = name;
  card.querySelector(".close").setAttribute("aria-label", `Remove ${name}`);
  card.querySelector(".message p").textContent = api.sentence(message);
  return { record: { ...JSON.parse(document.getElementById("failure").dataset.record), path: name, message }, card };
}
