// JupyterLab loads an extension as a module federation container: an object with init() and get().
// Writing those two by hand lets the extension be plain JavaScript, with no Node.js and no build step.
(() => {
  const here = document.currentScript.src;
  let shared;

  async function require(name) {
    const [provider] = Object.values(shared[name]);
    return (await provider.get())();
  }

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["tabletop-lab"] = {
    init(scope) {
      shared = scope;
    },
    async get(module) {
      const { makePlugin } = await import(new URL(module, here));
      const plugin = await makePlugin(require);
      return () => plugin;
    },
  };
})();
