// A panel shows HTML made in Python, and reports what is done to its controls.
// Only controls and forms with a data-action report; a message is their data-* and their values.

stocklesson.panel = (root, send) => {
  // Older Safari does not say which button sent a form. That button is clicked just before, even by Enter in a field.
  let pressed;
  const notePress = ({ target }) => {
    pressed = target.closest("button");
    setTimeout(() => (pressed = null));
  };
  root.addEventListener("click", notePress, true);
  root.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button?.dataset.copy) stocklesson.copy(button.dataset.copy, button);
    else if (button?.dataset.action && button.dataset.confirm && !confirm(button.dataset.confirm)) return;
    else if (button?.dataset.action && !(button.form && button.type === "submit")) send({ ...button.dataset });
  });
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    const message = formMessage(event.target, pressed?.form === event.target && pressed.type === "submit" ? pressed : null);
    if (message.action) send(message);
  });
  root.addEventListener("input", ({ target }) => {
    const { dataset, form } = target;
    if (dataset.action && target.type === "file") sendFiles(target, send);
    else if (dataset.action) send(stocklesson.messageOf(target));
    else if (form?.dataset.live) send({ ...formMessage(form), action: form.dataset.live });
  });
  return (html) => patch(root, html);
};

// The message that carries a field's value: its own, or its form's.
stocklesson.messageOf = (field) => {
  const { dataset, form, name } = field;
  if (!dataset.action) return form ? formMessage(form) : {};
  return { ...dataset, name, value: field.type === "checkbox" ? field.checked : field.value };
};

function formMessage(form, button) {
  const values = new FormData(form);
  if (button?.name) values.append(button.name, button.value);
  const fields = [...values.keys()].map((name) => [name, name.endsWith("[]") ? values.getAll(name) : values.get(name)]);
  return { ...form.dataset, ...Object.fromEntries(fields), ...button?.dataset };
}

// Sizes are checked here, since too large a message cuts the connection before Python sees it.
async function sendFiles(input, send) {
  const files = [...input.files];
  const names = files.map((file) => file.name);
  const { action, maxBytes = 8e6 } = input.dataset;
  if (files.reduce((bytes, file) => bytes + file.size, 0) > maxBytes) send({ action, tooLarge: names });
  else send({ action, files: names }, await Promise.all(files.map((file) => file.arrayBuffer())));
  input.value = "";
}

const FIELDS = "input, select, textarea";

// What the HTML asks a field to hold, whatever has been typed in it since.
function askedValue(field) {
  const chosen = [...(field.options ?? [])].map((option) => [option.value, option.defaultSelected]);
  return JSON.stringify([field.name, field.type, field.defaultValue, field.defaultChecked, chosen]);
}

function patch(root, html) {
  const hadFocus = root.contains(document.activeElement);
  const usersOwn = new Set();
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  // Idiomorph rebuilds all that follows the focused element rather than drop it, so let it go first.
  const focusedId = hadFocus && document.activeElement.id;
  if (focusedId && !content.getElementById(focusedId)) document.activeElement.blur();
  Idiomorph.morph(root, [...content.childNodes], {
    morphStyle: "innerHTML",
    callbacks: {
      beforeNodeMorphed(old, fresh) {
        if (old.isEqualNode(fresh)) return false; // Most of a board is, and this is far quicker than a walk through it.
        if (old.localName === "sl-plot") {
          for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
          return false;
        }
        if (!old.matches?.(FIELDS)) return;
        const inUse = old === document.activeElement && old.name === fresh.name && old.matches(":read-write, [type=range]");
        if (inUse || askedValue(old) === askedValue(fresh)) usersOwn.add(old);
      },
      beforeAttributeUpdated(name, element) {
        if (name === "open") return element.localName !== "details";
        return !(["value", "checked", "selected"].includes(name) && usersOwn.has(element.closest(FIELDS)));
      },
    },
  });
  if (hadFocus && (!root.contains(document.activeElement) || document.activeElement.disabled)) {
    const next = root.querySelector("[data-focus]") ?? root.querySelector(`:is(button, ${FIELDS}):enabled:not([type=hidden])`);
    root.tabIndex = -1;
    next?.focus({ preventScroll: true });
    if (document.activeElement !== next) root.focus({ preventScroll: true });
  }
  root.dispatchEvent(new Event("sl-patched", { bubbles: true }));
}

// Copy text, and show the button's data-copied or data-not-copied. A school's own server is plain http,
// which has no navigator.clipboard, so this uses the older command.
stocklesson.copy = (text, button) => {
  let filled = false;
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
    event.stopImmediatePropagation();
    filled = true;
  };
  // Safari before 18.4 copies nothing unless something is selected.
  const selected = Object.assign(document.createElement("pre"), { textContent: text });
  selected.style.cssText = "opacity: 0; position: fixed; top: 0; -webkit-user-select: text";
  getSelection().selectAllChildren(document.body.appendChild(selected));
  addEventListener("copy", fill, true);
  const said = document.execCommand("copy") && filled ? button.dataset.copied : button.dataset.notCopied;
  removeEventListener("copy", fill, true);
  selected.remove();
  if (said) button.textContent = said;
};
