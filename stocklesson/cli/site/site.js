// A JupyterLite extension that opens a notebook running, with no code in sight, and never as an old copy.
// Like the kit's JupyterLab extension, it imports nothing and needs no build.
(() => {
  const site = new URL("../..", document.currentScript.src).href;
  const SEEN = `stocklesson-edition ${new URL(site).pathname}`;
  const loading = globalThis.stocklessonLoading; // from page.html, which only a notebook's page has
  const fresh = (path) => fetch(site + path.split("/").map(encodeURIComponent).join("/"), { cache: "no-cache" });
  const WIDGET = "application/vnd.jupyter.widget-view+json";
  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  const folderOf = (path) => path.replace(/[^/]*$/, "");
  const asideOf = (path) => path.replace(/\.\w+$/, " (kept ");

  // An old copy may lie in the browser's cache, or among the files saved in it. True if the page must reload.
  async function renew(contents, edition) {
    const seen = JSON.parse(localStorage.getItem(SEEN));
    if (JSON.stringify(seen) === JSON.stringify(edition)) return false;
    const paths = Object.keys(edition.files);
    const changed = paths.filter((path) => seen?.files[path] !== edition.files[path]);
    if (seen) {
      const listings = [...new Set(paths.map(folderOf))].map((folder) => `api/contents/${folder}all.json`);
      const cached = ["jupyter-lite.json", ...listings, ...changed.map((path) => `files/${path}`)];
      await Promise.all(cached.map(async (path) => (await fresh(path)).blob()));
    }
    const now = new Date().toLocaleString("sv").replaceAll(":", "."); // as in 2027-01-31 09.30.00
    for (const path of changed) {
      const isSavedHere = (await contents.getDownloadUrl(encodeURIComponent(path))).startsWith("blob:");
      if (isSavedHere) await contents.rename(path, `${asideOf(path)}${now})${path.match(/\.\w+$/)}`);
    }
    localStorage.setItem(SEEN, JSON.stringify(edition));
    return Boolean(seen);
  }

  async function notebookOf({ shell }) {
    while (!shell.currentWidget?.context) await new Promise((resolve) => shell.currentChanged.connect(resolve));
    await shell.currentWidget.context.ready;
    return shell.currentWidget;
  }

  // A kernel that cannot get it would only wait.
  async function reachPyodide() {
    const { litePluginSettings } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
    const { ok } = await fetch(litePluginSettings["@jupyterlite/pyodide-kernel-extension:kernel"].pyodideUrl);
    if (!ok) throw Error("Pyodide is missing");
  }

  // In each new kernel, before any cell.
  function prepareKernels({ sessionContext }, news) {
    const code = `__import__("stocklesson.cli.site.kernel", fromlist="start").start(${JSON.stringify(JSON.stringify(news))})`;
    const prepare = () => sessionContext.session?.kernel?.requestExecute({ code, silent: true }).done;
    sessionContext.kernelChanged.connect(prepare);
    sessionContext.statusChanged.connect((_, status) => status === "restarting" && prepare());
    return prepare();
  }

  // Cells run in order, as the reader nears them: a game need not wait for the experiments below it.
  async function runAsRead({ content: notebook, sessionContext }) {
    const needsCode = ({ model }) => model.getMetadata("tags")?.includes("needs-code");
    const waiting = notebook.widgets.filter((cell) => cell.model.type === "code" && !needsCode(cell));
    const isNear = ({ node }) => node.offsetParent && node.getBoundingClientRect().top < 2 * innerHeight;
    for (const cell of notebook.widgets.filter(needsCode)) cell.addClass("sl-needs-code");
    for (const cell of waiting) cell.addClass("sl-waiting");

    let furthest; // of the cells that have been near. Those above it grow as they run, and push it away.
    const look = () => (furthest = waiting.findLast((cell) => cell === furthest || isNear(cell)));
    notebook.node.addEventListener("scroll", look, true);

    async function runNext() {
      const cell = waiting.shift();
      await cell.constructor.execute(cell, sessionContext);
      // A widget is drawn a moment later, and only then says whether its step is shut.
      const hasWidget = cell.model.outputs.toJSON().some(({ data }) => data?.[WIDGET]);
      for (let n = 0; hasWidget && n < 200 && !cell.node.querySelector(".sl-widget > *"); n++) await pause(25);
      cell.removeClass("sl-waiting");
    }
    async function follow() {
      while (waiting.length) {
        if (look()) await runNext();
        await pause(100);
      }
    }
    if (waiting.length) await runNext(); // behind the loading screen
    follow();
  }

  async function open(app, edition) {
    const { contents } = app.serviceManager;
    await contents.get(loading.path, { content: false }).catch(() => Promise.reject("missing"));
    loading.reach("python");
    reachPyodide().catch(() => loading.fail("blocked"));
    const panel = await notebookOf(app);
    const { path, model, sessionContext } = panel.context;
    const own = model.getMetadata("stocklesson");
    const codeless = !own?.needs_code && Boolean(own || edition.files[path]);
    if (codeless) {
      document.body.classList.add("sl-codeless");
      // Nothing can be edited, and nothing is saved in the notebook: the work is in the browser's storage.
      app.commands.processKeydownEvent = () => {};
      addEventListener("dblclick", (event) => event.stopPropagation(), true);
      addEventListener("contextmenu", (event) => event.stopPropagation(), true);
      model.stateChanged.connect(() => (model.dirty &&= false));
      for (const { node } of panel.content.widgets) node.setAttribute("role", "article"); // as their "feed" requires
      globalThis.stocklessonRestart = async () => location.reload();
    }
    const beside = (await contents.get(folderOf(path), { content: true })).content;
    loading.showKept(beside.filter((file) => file.path.startsWith(asideOf(path)) && file.type === "notebook"));
    await sessionContext.ready;
    const reply = await prepareKernels(panel, { site, notebook: path, edition, codeless });
    if (reply.content.status !== "ok") throw Error(reply.content.evalue);
    loading.reach("lesson");
    if (codeless) await runAsRead(panel);
    loading.reach("done");
  }

  // JupyterLite opens no file until this has ended.
  async function activate(app) {
    const edition = await (await fresh("edition.json")).json();
    const isOld = await renew(app.serviceManager.contents, edition).catch(console.error); // Storage may be off.
    if (isOld) return new Promise(() => location.reload());
    if (loading) open(app, edition).catch(loading.fail);
  }

  const plugin = { id: "stocklesson-site:page", autoStart: true, activate };
  (globalThis._JUPYTERLAB ??= {})["stocklesson-site"] = { init() {}, get: async () => () => ({ __esModule: true, default: plugin }) };
})();
