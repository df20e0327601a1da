// A picture's card, and what its buttons do.
import * as actions from "./actions.js";
import * as api from "./api.js";
import { askFrame } from "./framing.js";
import { closeModal, topDialog, zoom } from "./modals.js";
import { announce, notify, reporting } from "./notices.js";
import { pictureOf } from "./pictures.js";
import { askBoard, askGame, askScore, askTile } from "./questions.js";
import { emit, files, tab } from "./tab.js";
import { refresh, view } from "./view.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const cards = new Map();

// A picture has one card, wherever it is shown.
export function cardOf(id) {
  if (!cards.has(id)) cards.set(id, new Card(id));
  return cards.get(id);
}

export function drawShownCards() {
  for (const [id, card] of cards) {
    if (!card.element.isConnected) continue;
    if (view.ids.includes(id) || view.removed.some((ids) => ids.includes(id))) card.draw();
    else card.element.remove();
  }
}

export function placeholder(name) {
  const element = document.createElement("div");
  element.append(document.getElementById("waiting").content.cloneNode(true));
  element.querySelector("h3").textContent = name;
  return element;
}

class Card {
  #id;
  #revision = null; // of the view, when the card was last asked for
  #drawing;
  #shown = {}; // the server's answer: the `html`, the `ids` for the numbers in it, and facts about the picture

  constructor(id) {
    this.#id = id;
    this.element = placeholder(files.get(id)?.name);
    this.element.addEventListener("click", reporting(({ target }) => this.#act(target.closest("button"))));
    this.element.addEventListener("keydown", (event) => this.#moveFocus(event));
  }

  // Brings the card up to date.
  draw() {
    if (this.#revision !== view.revision) {
      this.#revision = view.revision;
      this.#drawing = this.#fetch(view.revision).catch((error) => {
        this.#revision = this.#drawing = null;
        notify(error.message);
      });
    }
    return this.#drawing;
  }

  async #fetch(revision) {
    const shown = await api.ask("card", { id: this.#id });
    if (this.#revision !== revision) return this.#drawing;
    if (!shown) return; // the picture has gone, as the next view will say
    if (shown.html !== this.#shown.html) this.#replace(shown.html);
    this.#shown = shown;
    this.#showPicture();
  }

  #replace(html) {
    const focused = this.element.contains(document.activeElement) && document.activeElement;
    this.element.innerHTML = html; // the server has escaped it
    if (!focused) return;
    this.focus(focused.matches(".tile") ? tileAt(...placeOf(focused)) : `[data-action="${focused.dataset.action}"]`, { preventScroll: true });
  }

  async #showPicture() {
    const shot = this.element.querySelector(".shot");
    const address = tab.previews[this.#shown.previewKey] ?? shot.firstElementChild.getAttribute("src") ?? (await pictureOf(this.#shown));
    if (address) shot.firstElementChild.src = address;
    shot.hidden = !address;
  }

  announce() {
    announce(this.#shown.spoken);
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
    const subject = { ...this.#shown, preview: this.element.querySelector(".shot img")?.getAttribute("src") };
    const { id } = subject;
    const idsOf = (numbers) => numbers.split(" ").map((number) => subject.ids[number]);
    const correctThenFocus = (selector) => (changes, close) => this.#show(actions.correct(subject, changes), selector, close);
    const regroup = (verb, ids, close) => this.#show(actions.regroup(subject, verb, ids), ".card", close);
    const retype = () => askBoard(subject, correctThenFocus(".card"));
    if (button?.dataset.opens) return emit("open", idsOf(button.dataset.opens));
    switch (button?.dataset.action) {
      case "tile": {
        const [row, column] = placeOf(button);
        return askTile({ row, column, value: button.dataset.value }, correctThenFocus(tileAt(row, column)));
      }
      case "score":
        return askScore(subject, correctThenFocus('[data-action="score"]'));
      case "board":
        return retype();
      case "confirm":
        return correctThenFocus(".card")({ confirmed: true });
      case "frame":
        return askFrame(subject, (region, signal) => readAgain(subject, region, signal), retype);
      case "separate":
        return regroup("separate", idsOf(button.dataset.pictures));
      case "rejoin":
        return regroup("rejoin", Object.values(subject.ids));
      case "join":
        return askGame(await api.ask("neighbours", { id }), (other, close) => regroup("join", [id, other], close));
      case "zoom": {
        const image = zoom(subject.preview);
        const whole = await pictureOf(subject);
        if (whole && image.src === subject.preview) image.src = whole;
        return;
      }
      case "remove":
      case "restore":
        await this.#busy(subject.board ? actions.regroup(subject, button.dataset.action, [id]) : actions.dismiss(id));
        closeModal(document.getElementById("card-dialog"));
        return document.getElementById("undo").focus();
    }
  }

  #busy(work) {
    this.element.setAttribute("aria-busy", true);
    return work.finally(() => this.element.removeAttribute("aria-busy"));
  }

  async #show(change, selector, close) {
    await this.#busy(change.then(close).then(refresh).then(() => this.draw()));
    if (topDialog()?.matches(".question")) return;
    if (!this.element.isConnected) return document.getElementById("undo").focus(); // it was joined to a later game
    this.focus(selector, { preventScroll: true });
    document.activeElement.closest(".board")?.scrollIntoView({ block: "nearest" }); // clear of the bar with Undo
    this.announce();
  }

  #moveFocus(event) {
    if (!event.target.matches(".tile") || !(event.key in ARROWS)) return;
    event.preventDefault();
    const [[row, column], [down, right]] = [placeOf(event.target), ARROWS[event.key]];
    const next = tileAt(row + down, column + right);
    if (this.element.querySelector(next)) this.focus(next);
  }
}

async function readAgain(subject, region, signal) {
  const framed = await api.readRegion(files.get(subject.id), subject.name, region, signal);
  if (!framed.record.board) throw new Error(framed.record.message);
  await actions.frame(subject, framed);
}

const placeOf = ({ dataset }) => [Number(dataset.row), Number(dataset.column)];
const tileAt = (row, column) => `[data-row="${row}"][data-column="${column}"]`;
