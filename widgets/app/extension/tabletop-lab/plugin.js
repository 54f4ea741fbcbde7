import { open } from "./opening.js";

export async function makePlugin(require) {
  const { Notification } = await require("@jupyterlab/apputils");
  const { INotebookTracker, NotebookActions } = await require("@jupyterlab/notebook");
  const { ServerConnection } = await require("@jupyterlab/services");

  async function ask(method, route, body) {
    const settings = ServerConnection.makeSettings();
    const request = { method, body: body && JSON.stringify(body) };
    const response = await ServerConnection.makeRequest(`${settings.baseUrl}tabletop-lab/${route}`, request, settings);
    if (!response.ok) throw await ServerConnection.ResponseError.create(response);
    return response.json();
  }

  function activate(app, notebooks) {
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

  return { id: "tabletop-lab:opening", autoStart: true, requires: [INotebookTracker], activate };
}
