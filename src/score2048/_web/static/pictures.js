// The whole picture behind an entry, at its own size. For a recording, that is the frame that was read.
import { asJpeg } from "./api.js";
import { entries, files } from "./state.js";

const addresses = new WeakMap(); // for each file, a promise for each way of showing it

// Resolves to an address for an <img>, or to null without the file, as after a reload. With `exact`, the server makes
// the picture, so its pixels are those that a region counts in.
export async function pictureOf(key, { exact = false } = {}) {
  const [file, record] = [files.get(key), entries.get(key)?.record];
  if (!file || !record || record.status === "error") return null;
  if (!addresses.has(file)) addresses.set(file, {});
  const [known, way] = [addresses.get(file), record.seconds ?? (exact ? "exact" : "any")];
  known[way] ??= way === "any" ? displayable(file) : converted(file, record.seconds);
  return known[way].catch(() => (known[way] = null));
}

const converted = async (file, seconds) => URL.createObjectURL(await asJpeg(file, seconds));

// Few browsers can show HEIC or TIFF, so the server converts those.
function displayable(file) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  return image.decode().then(() => image.src, () => converted(file));
}
