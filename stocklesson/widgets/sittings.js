// The work that this browser keeps. It needs no kernel, so JupyterLab's extension uses it too.
// An entry of localStorage is a sitting: { notebook, time, records }, under PREFIX and the sitting's id.

const PREFIX = "stocklesson:";
const ALL_WORK = /^stocklesson[^:]*:/; // Live rooms and offline pages have prefixes of their own.
const WORDS = "stocklesson-words";
const FORGOTTEN = "stocklesson-forgotten"; // for each sitting written here, whether it has been forgotten
const LONGEST_FILE = 8e6; // that saved_text.py loads

function stored(key, storage = "localStorage") {
  try {
    return JSON.parse(globalThis[storage].getItem(key));
  } catch {} // It is damaged, or storage is switched off. Writing to it will say so.
}

function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

// False if the browser refuses.
function store(key, value, storage = "localStorage") {
  try {
    if (value) globalThis[storage].setItem(key, JSON.stringify(value));
    else globalThis[storage].removeItem(key);
    return true;
  } catch {
    return false;
  }
}

function storedSittings() {
  const keys = storedKeys().filter((key) => key.startsWith(PREFIX));
  const sittings = keys.map((key) => ({ ...stored(key), id: key.slice(PREFIX.length) }));
  return sittings.filter((sitting) => sitting.records).sort((a, b) => b.time - a.time);
}

// A kernel outlives its page. This list tells it, whenever it comes back, not to write its work again.
function noteSittings(ids, forgotten) {
  const all = [...Object.entries(stored(FORGOTTEN) ?? {}), ...ids.map((id) => [id, forgotten])];
  store(FORGOTTEN, Object.fromEntries(all.slice(-500)));
}

function forget(id) {
  for (const key of storedKeys()) if (id ? key === PREFIX + id : ALL_WORK.test(key)) store(key, null);
  noteSittings(id ? [id] : Object.keys(stored(FORGOTTEN) ?? {}), true);
}

function saveWork(sittings, button) {
  const json = JSON.stringify(sittings.map(({ notebook, time, records }) => ({ notebook, time, records })));
  const bytes = Array.from(new TextEncoder().encode(json), (byte) => String.fromCharCode(byte));
  const text = `STOCKLESSON-WORK-1:\n${btoa(bytes.join("")).replace(/.{72}/g, "$&\n")}\n`;
  if (text.length > LONGEST_FILE && sittings.length > 1) {
    const half = sittings.length >> 1;
    for (const part of [sittings.slice(0, half), sittings.slice(half)]) saveWork(part);
    return;
  }
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: "stocklesson-work.txt" }).click();
  if (button) globalThis.stocklesson?.copy(text, button);
}

// `buttons` has each one's text, and what it does.
function toastOf(text, buttons) {
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const toast = make("div", { className: "sl sl-work-toast" });
  toast.setAttribute("role", "alert");
  // The style sheet comes from a kernel, and there may have been none. This lies above JupyterLab's dialogs.
  toast.style = `align-items: center; background: var(--sl-caution, #fff1d6); border: 2px solid #d97b00; border-radius: 8px;
    bottom: 2rem; box-shadow: 0 2px 10px #0008; color: var(--sl-text, #111); display: flex; flex-wrap: wrap; font: 16px/1.45 system-ui;
    gap: 0.5em; inset-inline: 0.5rem; margin: auto; padding: 0.6em 0.9em; position: fixed; width: fit-content; z-index: 20000`;
  toast.append(make("span", { textContent: text }));
  for (const [textContent, act] of buttons) toast.append(make("button", { textContent, onclick: ({ target }) => act(target) }));
  return document.body.appendChild(toast);
}

// For a page on which no kernel has started saving.js.
export function offerRescue() {
  const words = stored(WORDS);
  if (!words || !storedSittings().length || document.querySelector(".sl-work-toast")) return;
  if (Object.keys(globalThis.stocklessonWork ?? {}).length) return;
  const toast = toastOf(words.lost, [
    [words.save, (button) => saveWork(storedSittings(), button)],
    [words.close, () => toast.remove()],
  ]);
}
