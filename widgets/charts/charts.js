// Live charts: BokehJS comes from the kernel once for each page, the figures once for each game, and then only data.

// `window.Bokeh` belongs to the page. Ours has only bokeh's core, so the user's own plots would break on it.
function loadBokeh(model, version) {
  if (window.tabletopLabCharts?.version !== version) {
    const fresh = (window.tabletopLabCharts = { version });
    fresh.ready = new Promise((resolve, reject) => Object.assign(fresh, { resolve, reject }));
  }
  const loading = window.tabletopLabCharts;
  if (!loading.bokeh && window.Bokeh?.version === version) loading.resolve((loading.bokeh = window.Bokeh));
  function receive(message, buffers) {
    if (!message.bokehjs) return;
    model.off("msg:custom", receive);
    if (loading.bokeh) return;
    try {
      const scope = {}; // the bundle puts itself on `this`
      new Function(new TextDecoder().decode(buffers[0])).call(scope);
      scope.Bokeh.set_log_level("warn");
      loading.resolve((loading.bokeh = scope.Bokeh));
    } catch (error) {
      loading.reject(error);
    }
  }
  // Another widget's request may be lost with its kernel, so after a while this one asks too.
  const ask = () => {
    if (loading.bokeh) return;
    model.on("msg:custom", receive);
    model.send({ do: "bokehjs" });
  };
  if (loading.asked) setTimeout(ask, 4000);
  else ask();
  loading.asked = true;
  return loading.ready;
}

function liveCharts(model, root, later) {
  let plots = [];
  let queue = Promise.resolve();
  let disposed = false;

  function clear() {
    for (const { bokeh, views, document } of plots) {
      views.clear();
      const at = bokeh.documents.indexOf(document);
      if (at >= 0) bokeh.documents.splice(at, 1);
    }
    plots = [];
  }

  async function draw() {
    const holders = [...root.querySelectorAll("[data-chart]")];
    if (disposed || !holders.length) return;
    if (!root.isConnected) return update();
    if (plots[0]?.holder !== holders[0]) {
      const figures = model.get("chart_figures");
      if (!Object.keys(figures).length) return;
      clear();
      const bokeh = await loadBokeh(model, Object.values(figures)[0].version);
      for (const holder of holders) {
        // Another game may take the table at any await, and with it these holders. Its own draw follows.
        if (!holder.isConnected) return clear();
        const views = await bokeh.embed.embed_item(structuredClone(figures[holder.dataset.chart]), holder).catch((error) => {
          if (holder.isConnected) throw error;
        });
        if (!views) return clear();
        plots.push({ bokeh, holder, views, shown: {}, document: views.roots[0].model.document });
      }
    }
    const data = JSON.parse(model.get("chart_data"));
    for (const plot of plots) {
      for (const [name, columns] of Object.entries(data)) {
        const source = plot.document.get_model_by_name(name);
        const shown = source && JSON.stringify(columns);
        if (source && plot.shown[name] !== shown) source.data = JSON.parse((plot.shown[name] = shown));
      }
      plot.holder.dataset.plotted = model.get("stamp").revision ?? model.get("stamp").paint;
    }
  }

  function update() {
    const charts = root.querySelector(".tl-charts");
    if (charts) later.run(charts, () => (queue = queue.then(draw).catch(sayWhyNot)));
  }

  function sayWhyNot(error) {
    console.error(error);
    for (const holder of root.querySelectorAll("[data-chart]:not([data-plotted])")) {
      holder.textContent = `This chart could not be drawn (${error.message}). Reload the page to try again.`;
    }
  }

  function dispose() {
    disposed = true;
    queue.finally(clear);
  }

  return { update, dispose };
}
