// How the entries group into games. Only the server knows that, so it is asked again after each change.
import * as api from "./api.js";
import { changed, entries, inOrder } from "./state.js";

// Each of `listed` and `removed` is a game, or a picture with none: { kind, keys }, with the key that stands for it first.
// `numbered` has the key for each number in the overview's `html`.
export const view = { asked: [], numbered: [], html: "", games: 0, listed: [], removed: [] };
let lastRefresh = Promise.resolve();

export function isStale() {
  const differs = ({ record, removed }, index) => record !== view.asked[index].record || removed !== view.asked[index].removed;
  return entries.size !== view.asked.length || inOrder().some(differs);
}

async function fetchView() {
  if (!isStale()) return;
  const asked = inOrder();
  const [listed, removed] = [asked.filter((entry) => !entry.removed), asked.filter((entry) => entry.removed)];
  const answer = await api.view(listed, removed);
  const keyed = (groups, some) => groups.map(({ kind, pictures }) => ({ kind, keys: pictures.map((number) => some[number].key) }));
  const numbered = listed.map(({ key }) => key);
  Object.assign(view, answer, { asked, numbered, listed: keyed(answer.listed, listed), removed: keyed(answer.removed, removed) });
  changed();
}

export const refresh = () => (lastRefresh = lastRefresh.catch(() => {}).then(fetchView));

// The key of each group's first picture. A recording may stand for several games, and comes once.
export const leaders = (groups) => [...new Set(groups.map(({ keys }) => keys[0]))].filter((key) => entries.has(key));

// The entries of this picture's game, in the order of adding. A recording brings all its games.
export function gameOf(key) {
  const keys = [...view.listed, ...view.removed].flatMap((group) => (group.keys.includes(key) ? group.keys : []));
  const game = [...new Set([key, ...keys])].map((each) => entries.get(each)).filter(Boolean);
  return game.sort((a, b) => a.order - b.order);
}

export function isInAnotherGame(key, than) {
  return [...view.listed, ...view.removed].some(({ keys }) => keys.includes(key) && !keys.includes(than));
}
