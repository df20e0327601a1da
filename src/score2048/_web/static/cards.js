// A picture's card, and what its buttons do.
import * as actions from "./actions.js";
import * as api from "./api.js";
import { askFrame } from "./framing.js";
import { gameOf, refresh } from "./games.js";
import { closeModal, zoom } from "./modals.js";
import { announce, notify, reporting } from "./notices.js";
import { pictureOf } from "./pictures.js";
import { askBoard, askScore, askTile } from "./questions.js";
import { entries, events, isKept } from "./state.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const cards = new Map();

// An entry has one card, wherever it is shown.
export function cardOf(key) {
  if (!cards.has(key)) cards.set(key, new Card(key));
  return cards.get(key);
}

export function drawShownCards() {
  for (const [key, card] of cards) {
    if (!entries.has(key)) {
      card.element.remove();
      cards.delete(key);
    } else if (card.element.isConnected) {
      card.draw();
    }
  }
}

export function placeholder(name) {
  const element = document.createElement("div");
  element.append(document.getElementById("waiting").content.cloneNode(true));
  element.querySelector("h3").textContent = name;
  return element;
}

class Card {
  #key;
  #asked = []; // the entries of the game, as last sent to the server
  #drawing;
  #shown = { html: null, game: [] };

  constructor(key) {
    this.#key = key;
    this.element = placeholder(entries.get(key)?.record.path);
    this.element.addEventListener("click", reporting(({ target }) => this.#act(target.closest("button"))));
    this.element.addEventListener("keydown", (event) => this.#moveFocus(event));
  }

  // Brings the card up to date.
  draw() {
    const game = gameOf(this.#key);
    if (game.length !== this.#asked.length || game.some((entry, index) => entry !== this.#asked[index])) {
      this.#asked = game;
      this.#drawing = this.#fetch(game).catch((error) => {
        this.#asked = [];
        notify(error.message);
      });
    }
    return this.#drawing;
  }

  async #fetch(game) {
    const entry = entries.get(this.#key);
    const unsaved = Boolean(api.settings.collection && entry.record.board && !isKept(entry));
    const html = await api.card(game, this.#key, { removed: entry.removed, unsaved });
    if (this.#asked !== game) return this.#drawing;
    if (html !== this.#shown.html) this.#replace(html);
    this.#shown = { html, game };
    this.#showPicture(entry);
  }

  #replace(html) {
    const focused = this.element.contains(document.activeElement) && document.activeElement;
    this.element.innerHTML = html; // the server has escaped it
    if (!focused) return;
    this.focus(focused.matches(".tile") ? tileAt(...placeOf(focused)) : `[data-action="${focused.dataset.action}"]`, { preventScroll: true });
  }

  async #showPicture({ record, preview }) {
    const shot = this.element.querySelector(".shot");
    const address = (record.board && preview) || shot.firstElementChild.getAttribute("src") || (await pictureOf(this.#key));
    if (address) shot.firstElementChild.src = address;
    shot.hidden = !address;
  }

  focus(selector, options) {
    const target = this.element.querySelector(selector) ?? this.element.querySelector(".card");
    if (target.matches(".tile")) {
      // The board is one stop for the Tab key.
      for (const tile of this.element.querySelectorAll("button.tile")) tile.tabIndex = tile === target ? 0 : -1;
    }
    target.focus(options);
  }

  async #act(button) {
    const key = this.#key;
    const keysOf = (numbers) => numbers.split(" ").map((number) => this.#shown.game[number].key);
    const { score, board } = this.element.querySelector(".card").dataset;
    const preview = this.element.querySelector(".shot img")?.getAttribute("src");
    const subject = { key, score, board, preview };
    const saveThenFocus = (selector) => async (edits, close) => {
      await actions.correct(key, edits);
      close?.();
      await this.#showChange(selector);
    };
    if (button?.dataset.opens) return events.dispatchEvent(new CustomEvent("open", { detail: keysOf(button.dataset.opens) }));
    switch (button?.dataset.action) {
      case "tile": {
        const [row, column] = placeOf(button);
        return askTile({ row, column, value: button.dataset.value }, saveThenFocus(tileAt(row, column)));
      }
      case "score":
        return askScore(subject, saveThenFocus('[data-action="score"]'));
      case "board":
        return askBoard(subject, saveThenFocus(".card"));
      case "confirm":
        return saveThenFocus(".card")({ confirmed: true });
      case "frame":
        return askFrame(key, (region, signal) => actions.reframe(key, region, signal));
      case "separate":
        await actions.separate(keysOf(button.dataset.pictures));
        return this.#showChange(".card");
      case "rejoin":
        await actions.rejoin(key);
        return this.#showChange(".card");
      case "zoom": {
        const image = zoom(preview);
        const whole = await pictureOf(key);
        if (whole && image.src === preview) image.src = whole;
        return;
      }
      case "remove":
      case "restore":
        await actions[button.dataset.action](key);
        closeModal(document.getElementById("card-dialog"));
        return document.getElementById("undo").focus();
    }
  }

  async #showChange(selector) {
    await refresh();
    await this.draw();
    this.focus(selector, { preventScroll: true });
    announce([entries.get(this.#key)]);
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
