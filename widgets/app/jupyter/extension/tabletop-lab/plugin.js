import { open, runAll } from "./opening.js";

// As it loads, bokeh 3.9 calls a function of the page's MathJax that JupyterLab 4.7's no longer has.
// The user's own plots would then be blank if they had a slider or any other of bokeh's widgets.
async function makeRoomForBokeh(typesetter) {
  await typesetter?.mathDocument?.();
  if (window.MathJax?.loader) window.MathJax.loader.preLoad ??= () => {};
}

export async function makePlugin(require) {
  const { Notification } = await require("@jupyterlab/apputils");
  const { INotebookTracker, NotebookActions } = await require("@jupyterlab/notebook");
  const { ILatexTypesetter } = await require("@jupyterlab/rendermime");
  const { ServerConnection } = await require("@jupyterlab/services");

  async function ask(method, route, body) {
    const settings = ServerConnection.makeSettings();
    const request = { method, body: body && JSON.stringify(body) };
    const response = await ServerConnection.makeRequest(`${settings.baseUrl}tabletop-lab/${route}`, request, settings);
    if (!response.ok) throw await ServerConnection.ResponseError.create(response);
    return response.json();
  }

  function activate(app, notebooks, typesetter) {
    makeRoomForBokeh(typesetter);
    const href = new URL("room.css", import.meta.url);
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));

    // JupyterLab follows links in Markdown but not in widgets, so ours ask for a notebook with this event.
    document.addEventListener("tabletop-lab:open", (event) => {
      const panel = notebooks.find((each) => each.node.contains(event.target));
      if (!panel) return;
      event.preventDefault();
      const folder = panel.context.path.replace(/[^/]*$/, "");
      const path = decodeURIComponent(new URL(event.detail, `file:///${encodeURI(folder)}`).pathname.slice(1));
      app.commands.execute("docmanager:open", { path });
    });

    document.addEventListener("tabletop-lab:run-all", (event) => {
      const panel = notebooks.find((each) => each.node.contains(event.target));
      if (!panel) return;
      event.preventDefault();
      runAll(panel, NotebookActions);
    });

    // "New View for Notebook" adds a second panel for a document that is already open.
    const opened = new WeakSet();
    notebooks.widgetAdded.connect(async (_, panel) => {
      if (opened.has(panel.context)) return;
      opened.add(panel.context);
      panel.node.dataset.opening = "starting";
      try {
        panel.node.dataset.opening = await open(panel, { ask, NotebookActions, Notification });
      } catch (error) {
        if (panel.isDisposed) return;
        panel.node.dataset.opening = "failed";
        Notification.error(`${panel.title.label} did not start: ${error.message}`, { autoClose: false });
        console.error(error);
      }
    });
  }

  return { id: "tabletop-lab:opening", autoStart: true, requires: [INotebookTracker], optional: [ILatexTypesetter], activate };
}
