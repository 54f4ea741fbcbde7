// Live charts: BokehJS comes from the kernel once for each page, the figures once for each game, and then only data.

function loadBokeh(model, version) {
  const loading = (window.tabletopLabBokeh ??= {});
  if (window.Bokeh?.version === version) return Promise.resolve(window.Bokeh);
  if (!loading.ready) loading.ready = new Promise((resolve) => (loading.resolve = resolve));
  function receive(message, buffers) {
    if (!message.bokehjs) return;
    model.off("msg:custom", receive);
    if (loading.done) return;
    loading.done = true;
    const script = document.createElement("script");
    script.textContent = new TextDecoder().decode(buffers[0]);
    document.head.append(script);
    script.remove();
    const bokeh = window.Bokeh.version === version ? window.Bokeh : window.Bokeh[version];
    bokeh.set_log_level("warn");
    loading.resolve(bokeh);
  }
  // Another widget's request may be lost with its kernel, so after a while this one asks too.
  const ask = () => {
    if (loading.done) return;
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
    for (const { views, document } of plots) {
      views.clear();
      const at = window.Bokeh.documents.indexOf(document);
      if (at >= 0) window.Bokeh.documents.splice(at, 1);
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
        plots.push({ holder, views, shown: {}, document: views.roots[0].model.document });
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
    if (charts) later.run(charts, () => (queue = queue.then(draw, draw)));
  }

  function dispose() {
    disposed = true;
    queue.finally(clear);
  }

  return { update, dispose };
}
