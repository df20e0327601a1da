// Turn what was dropped, pasted or picked into a list of { file, name }, in natural order.
const PICTURE = /\.(png|jpe?g|jfif|mpo|heic|heif|hif|avif|webp|gif|bmp|tiff?)$/i;
const naturally = new Intl.Collator(undefined, { numeric: true }).compare;

const isHidden = (name) => name.startsWith(".") || name === "__MACOSX";
const sorted = (items) => items.sort((a, b) => naturally(a.name, b.name));

// A file that was chosen by itself is always read, so that a bad one gets its reason.
export function fromFiles(files) {
  return sorted([...files].map((file) => ({ file, name: file.name })));
}

export function fromFolder(files) {
  const items = [...files].map((file) => ({ file, name: file.webkitRelativePath }));
  return sorted(items.filter(({ name }) => PICTURE.test(name) && !name.split("/").slice(1).some(isHidden)));
}

export async function fromDrop(transfer) {
  // The browser empties `transfer` at the first await, so take everything from it now.
  const dropped = [...transfer.items]
    .filter((item) => item.kind === "file")
    .map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const items = [];
  for (const { entry, file } of dropped) {
    if (entry?.isDirectory) await collect(entry, items);
    else items.push({ file, name: file.name });
  }
  return sorted(items);
}

async function collect(folder, items) {
  for await (const entry of entriesOf(folder)) {
    if (isHidden(entry.name)) continue;
    if (entry.isDirectory) {
      await collect(entry, items);
    } else if (PICTURE.test(entry.name)) {
      const file = await new Promise((resolve) => entry.file(resolve, () => resolve(null)));
      items.push({ file, name: entry.fullPath.slice(1) });
    }
  }
}

// A reader hands out a folder's entries a hundred at a time.
async function* entriesOf(folder) {
  const reader = folder.createReader();
  for (;;) {
    const entries = await new Promise((resolve) => reader.readEntries(resolve, () => resolve([])));
    if (entries.length === 0) return;
    yield* entries;
  }
}
