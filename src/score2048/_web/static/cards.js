// A result's card, and what its buttons do.
import { ignoreSecondTap, zoom } from "./modals.js";
import { announce, notify, reporting } from "./notices.js";
import { pictureOf } from "./pictures.js";
import { askBoard, askScore, askTile } from "./questions.js";
import { correct, fetchCard, remove, undoCorrection } from "./results.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const cards = new WeakMap();

// A result has one card, wherever it is shown.
export function cardOf(result) {
  if (!cards.has(result)) cards.set(result, new Card(result));
  return cards.get(result);
}

class Card {
  element = document.createElement("div");
  #result;
  #drawn; // the HTML that is shown

  constructor(result) {
    this.#result = result;
    this.element.append(document.getElementById("waiting").content.cloneNode(true));
    this.element.querySelector("h3").textContent = result.name ?? result.record.path;
    this.element.addEventListener("click", reporting(({ target }) => this.#act(target.closest("[data-action]"))));
    this.element.addEventListener("keydown", (event) => this.#moveFocus(event));
  }

  // Brings the card up to date.
  async draw() {
    const result = this.#result;
    if (result.record && !result.card) await fetchCard(result).catch((error) => notify(error.message));
    if (!result.card) return;
    if (result.card !== this.#drawn) this.element.innerHTML = this.#drawn = result.card; // the server has escaped it
    this.element.querySelector('[data-action="undo"]').hidden = !result.history?.length;
    const shot = this.element.querySelector(".shot");
    const address = result.preview ?? (await pictureOf(result));
    if (address) shot.firstElementChild.src = address;
    shot.hidden = !address;
  }

  focus(selector, options) {
    const target = this.element.querySelector(selector) ?? this.element.querySelector(".card");
    if (target.matches(".tile")) {
      // The board is one stop for the Tab key.
      for (const tile of this.element.querySelectorAll(".tile")) tile.tabIndex = tile === target ? 0 : -1;
    }
    target.focus(options);
  }

  async #act(button) {
    const result = this.#result;
    const scoreText = this.element.querySelector("[data-score]")?.dataset.score ?? "";
    const saveThenFocus = (selector) => async (edits, close) => {
      await correct(result, edits);
      close?.();
      await this.#showChange(selector);
    };
    switch (button?.dataset.action) {
      case "tile": {
        const [row, column] = placeOf(button);
        return askTile({ row, column, value: button.dataset.value }, saveThenFocus(tileAt(row, column)));
      }
      case "score":
        return askScore(result, scoreText, saveThenFocus('[data-action="score"]'));
      case "board":
        return askBoard(result, scoreText, saveThenFocus(".card"));
      case "confirm":
        ignoreSecondTap();
        return saveThenFocus(".card")({ confirmed: true });
      case "undo":
        await undoCorrection(result);
        return this.#showChange('[data-action="undo"]:not([hidden])');
      case "zoom":
        return zoom(await pictureOf(result));
      case "remove":
        ignoreSecondTap();
        await remove(result);
        this.element.closest("dialog")?.close();
        return document.getElementById("bring-back").focus();
    }
  }

  async #showChange(selector) {
    await this.draw();
    this.focus(selector, { preventScroll: true });
    announce([this.#result]);
  }

  #moveFocus(event) {
    if (!event.target.matches(".tile") || !(event.key in ARROWS)) return;
    event.preventDefault();
    const [[row, column], [down, right]] = [placeOf(event.target), ARROWS[event.key]];
    const next = tileAt(row + down, column + right);
    if (this.element.querySelector(next)) this.focus(next);
  }
}

const placeOf = ({ dataset }) => [Number(dataset.row), Number(dataset.column)];
const tileAt = (row, column) => `[data-row="${row}"][data-column="${column}"]`;
