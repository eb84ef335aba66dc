// Keeps a kernel's records in the browser, with whatever has been typed that the kernel has not heard.
// It follows sittings.js and watch_kernel.js in one module.

const OFFERS = 3;
const LESSON_FILE = "(lesson)";

function initialize({ model }) {
  const [notebook, words] = [model.get("notebook"), model.get("words")];
  const { context, kernel } = model.widget_manager; // Voila has no context.
  const comingBack = `stocklesson-coming-back:${notebook}`;
  const drafts = new Map();
  let toast, warning, trouble, refused, forgotten;

  function mine() {
    const typed = {};
    for (const { record, message } of drafts.values()) (typed[record] ??= []).push(message);
    return { notebook, time: Date.now(), records: forgotten ? {} : { ...model.get("records"), ...typed } };
  }
  const hasWork = () => Object.keys(mine().records).length > 0;
  const others = () => storedSittings().filter(({ id }) => id !== model.get("sitting"));
  // A server that starts afresh lacks the teacher's own lessons, so they travel with the work.
  const lessons = () =>
    Object.entries(hasWork() ? model.get("lessons") : {}).map(([name, file]) => {
      return { id: LESSON_FILE + name, notebook: LESSON_FILE, time: Date.now(), records: { [name]: file } };
    });

  function keep() {
    const id = model.get("sitting");
    const known = stored(FORGOTTEN) ?? {};
    if (known[id]) forgetMine();
    if (hasWork() && !(id in known)) noteSittings([id], false);
    refused = !store(PREFIX + id, hasWork() && mine()) && hasWork();
    for (const { id, ...lesson } of lessons()) {
      if (JSON.stringify(stored(PREFIX + id)?.records) !== JSON.stringify(lesson.records)) store(PREFIX + id, lesson);
    }
    warn();
    return !refused && !forgotten;
  }

  function forgetMine() {
    if (!forgotten) restart(false); // The kernel and the screen hold the work too.
    forgotten = true;
  }

  function save(button) {
    const own = hasWork() ? [mine(), ...lessons()] : [];
    saveWork([...own, ...others().filter(({ id }) => !own.some((each) => each.id === id))], button);
  }

  async function restart(goOn) {
    if (goOn) store(comingBack, model.get("sitting"), "sessionStorage");
    if (!context) location.reload();
    else if (globalThis.stocklessonRestart) await stocklessonRestart(context, goOn);
    else await kernel.restart();
  }

  function warn() {
    const why = forgotten ? undefined : (trouble ?? (refused ? "refused" : undefined));
    if (why === warning) return;
    toast?.remove();
    if (!(warning = why)) return;
    const buttons = [[words.save, save], [words.close, () => toast.remove()]];
    const canRun = why === "stopped" && (!context || globalThis.stocklessonRestart) && !refused;
    if (canRun) buttons.unshift([words.go_on, (button) => ((button.disabled = true), restart(true).finally(() => (button.disabled = false)))]);
    toast = toastOf(words[why === "stopped" && !canRun ? "run_again" : why], buttons);
    toast.querySelector("button").className = "sl-primary";
  }

  function offer(resume) {
    const when = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const found = others().filter((sitting) => sitting.notebook === notebook);
    const offers = found.filter(({ id }, place) => place < OFFERS || id === resume);
    if (!trouble) model.send({ offers: offers.map((sitting) => ({ ...sitting, when: when(sitting.time) })), resume });
  }

  function act({ target }) {
    if (trouble && !forgotten && target.closest?.(".sl-widget button")) document.body.append(toast); // It may have been closed.
    const button = target.closest?.("button[data-work]");
    if (button?.closest("[data-notebook]").dataset.notebook !== notebook) return;
    const { work, id, confirm: question } = button.dataset;
    if (work === "save") return save(button);
    if (!confirm(question)) return;
    forget(id);
    if (!id && hasWork()) forgetMine();
    if (keep()) offer();
  }

  // A panel's page.js reports each key, and again without a message when the kernel has heard it.
  function draft({ detail }) {
    if (detail.notebook !== notebook) return;
    if (detail.message) drafts.set(detail.id, detail);
    else drafts.delete(detail.id);
    detail.status = keep() ? words.saved : words.not_saved;
  }

  for (const name of ["records", "lessons"]) model.on(`change:${name}`, keep);
  model.on("change:sitting", () => offer());
  model.on("msg:custom", ({ taken, loaded = [] }) => {
    // Another tab may have gone on with the taken sitting since it was read.
    if (taken && others().some(({ id, time }) => id === taken.id && time === taken.time)) {
      const before = stored(PREFIX + taken.id);
      store(PREFIX + taken.id, null); // first, since there may be no room for the work twice
      if (!keep()) store(PREFIX + taken.id, before);
    }
    for (const sitting of loaded) {
      const known = storedSittings().some((other) => other.notebook === sitting.notebook && other.time === sitting.time);
      if (!known && sitting.notebook !== LESSON_FILE) store(PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-"), sitting);
    }
    offer();
  });

  // A restarted kernel's page takes over the notebook's buttons from this one.
  const listeners = (globalThis.stocklessonWork ??= {});
  listeners[notebook]?.abort();
  const { signal } = (listeners[notebook] = new AbortController());
  signal.addEventListener("abort", () => (toast?.remove(), delete listeners[notebook]));
  document.addEventListener("click", act, { signal });
  document.addEventListener("sl-draft", draft, { signal });
  addEventListener("storage", ({ key }) => key === FORGOTTEN && (stored(key)?.[model.get("sitting")] ? keep() : offer()), { signal });
  watchKernel(model, (news) => (news === "closed" ? listeners[notebook].abort() : ((trouble = news), warn())), signal);

  store(WORDS, words);
  keep();
  offer(stored(comingBack, "sessionStorage"));
  store(comingBack, null, "sessionStorage");
}

export default { initialize };
