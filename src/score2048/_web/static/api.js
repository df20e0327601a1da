// Calls to the server. Each throws an Error whose message can be shown as it is.
const { maxBytes, tooLarge } = document.querySelector("main").dataset;

async function request(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error("no answer: is score2048 serve still running?");
  });
  if (response.ok) return response;
  const isRecord = response.headers.get("Content-Type") === "application/json";
  throw new Error(isRecord ? (await response.json()).message : (await response.text()).trim());
}

function postJson(path, content) {
  const headers = { "Content-Type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(content) });
}

export async function read(file, name) {
  if (file.size > maxBytes) throw new Error(tooLarge); // a browser would send it all before it looked at the 413
  const body = new FormData();
  body.append("file", file, name);
  return (await request("/page/read", { method: "POST", body })).json();
}

export async function correct(original, edits) {
  const { record = null, context } = original ?? {};
  return (await postJson("/page/correct", { record, context, edits })).json();
}

export async function exported(records, format) {
  return (await postJson(`/page/export/${format}`, records)).blob();
}

export async function example() {
  return new File([await (await request("/static/example.png")).blob()], "example.png");
}

export function sentence(message) {
  return message.charAt(0).toUpperCase() + message.slice(1) + (/[.?!]$/.test(message) ? "" : ".");
}
