// Turns what was dropped, pasted or picked into items for the queue, in natural order.
// A file is { name, file }. A folder is { name, contents }, and the server says which of its files to read.
const naturally = new Intl.Collator(undefined, { numeric: true }).compare;
const sorted = (items) => items.sort((a, b) => naturally(a.name, b.name));

export function fromFiles(files) {
  return sorted([...files].map((file) => ({ name: file.name, file })));
}

export function fromFolder(files) {
  const contents = [...files].map((file) => ({ name: file.webkitRelativePath, file }));
  return [{ name: contents[0]?.name.split("/")[0] ?? "Folder", contents }];
}

export async function fromDrop(transfer) {
  // The browser empties `transfer` at the first await, so take everything from it now.
  const dropped = [...transfer.items]
    .filter((item) => item.kind === "file")
    .map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const items = [];
  let folders; // they are searched as one, since a picture's sidecar may be in another part of its export
  for (const { entry, file } of dropped) {
    if (entry?.isDirectory) await collect(entry, (folders ??= { name: entry.name, contents: [] }).contents);
    else items.push({ name: file.name, file });
  }
  return sorted(items.concat(folders ?? []));
}

async function collect(folder, contents) {
  for await (const entry of entriesOf(folder)) {
    if (entry.isFile) {
      const file = await new Promise((resolve) => entry.file(resolve, () => resolve(null)));
      contents.push({ name: entry.fullPath.slice(1), file });
    } else if (!entry.name.startsWith(".")) {
      await collect(entry, contents);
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
