// <sl-plot figure="JSON"> draws itself, and again when its figure, its width or the theme changes.

let plotlyUrl, plotly;
let painting; // One chart is drawn in a frame, so that the first is seen without waiting for the rest.

// Say where plotly.js is. `getUrl` may be async, and is called when a chart first needs it.
// A page that has plotly.js inside it need not call this.
stocklesson.usePlotly = (getUrl) => {
  plotlyUrl = getUrl;
  if (!plotly?.react) plotly = undefined; // The last server may have died before it answered.
  redrawPlots();
};

async function loadPlotly() {
  if (plotlyUrl) {
    const script = Object.assign(document.createElement("script"), { src: await plotlyUrl() });
    await new Promise((onload, onerror) => document.head.append(Object.assign(script, { onload, onerror })));
  }
  return (plotly = globalThis.Plotly);
}

class Plot extends HTMLElement {
  static observedAttributes = ["figure"];
  #resizes = new ResizeObserver(() => this.draw());
  #drawn;

  connectedCallback() {
    this.#resizes.observe(this);
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
  }

  attributeChangedCallback() {
    this.draw();
  }

  async draw() {
    if (!plotlyUrl && !globalThis.Plotly) return;
    const library = await (plotly ??= loadPlotly());
    const { clientWidth: width, clientHeight: height } = this;
    if (!width) return;
    const theme = getComputedStyle(this);
    const figure = this.getAttribute("figure").replace(/"var\((--sl-[\w-]+)\)"/g, (_, name) =>
      JSON.stringify(theme.getPropertyValue(name).trim()),
    );
    const wanted = [width, height, figure].join();
    if (wanted === this.#drawn) return;
    if (painting) return painting.then(() => this.draw());
    painting = new Promise((done) => requestAnimationFrame(() => setTimeout(done))).then(() => (painting = undefined));
    this.#drawn = wanted;
    const { data, layout } = JSON.parse(figure);
    const canvas = this.firstChild ?? this.appendChild(document.createElement("div"));
    await library.react(canvas, data, { ...layout, width, height }, { displayModeBar: false, showTips: false });
    this.dispatchEvent(new Event("sl-drawn", { bubbles: true }));
  }
}

function redrawPlots() {
  for (const plot of document.querySelectorAll("sl-plot")) plot.draw();
}

customElements.define("sl-plot", Plot);
addEventListener("load", redrawPlots);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redrawPlots);
// JupyterLab hides the page while it changes theme, so wait for the next frame.
new MutationObserver(() => requestAnimationFrame(redrawPlots)).observe(document.documentElement, {
  subtree: true,
  attributeFilter: ["data-jp-theme-light", "data-rise"],
});
