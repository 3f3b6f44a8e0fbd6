// Plays the game whose files this page holds: each becomes a blob, and each way of asking for one leads there.
(() => {
  const scope = /** @type {any} */ (globalThis);
  const holder = /** @type {HTMLElement} */ (document.getElementById("playproof-files"));
  /** @type {{ entry: string, files: Record<string, [kind: string, base64: string]> }} */
  const game = JSON.parse(holder.textContent);
  holder.remove();

  // Addresses are worked out as if the files lay here. No such host can exist.
  const ROOT = "https://game.invalid/";
  const page = new URL(game.entry, ROOT).href;
  const folder = new URL(".", page).href;
  const realFolder = location.href.replace(/[^/]*([?#].*)?$/, "");
  /** @param {string} name A path, or an outside URL that a file stands for. */
  const urlOf = (name) => new URL(name.includes("://") ? name : name.replace(/[%?#]/g, encodeURIComponent), ROOT);
  const plain = (/** @type {URL} */ url) => url.origin + url.pathname;
  const files = new Map(Object.entries(game.files).map(([name, file]) => [plain(urlOf(name)), file]));
  /** @type {Map<string, string>} */
  const blobs = new Map();

  /** The file that an address names, if it is one of the game's. @param {unknown} address @param {string} base */
  function find(address, base) {
    const text = `${address}`;
    const url = text.startsWith(realFolder) ? URL.parse(text.slice(realFolder.length), page) : URL.parse(text, base);
    if (!url || !/^[^#]/.test(text)) return undefined;
    // Bundlers take the page's folder for the root, or for a base path.
    const rooted = url.href.startsWith(ROOT) ? [url.pathname.slice(1), url.pathname.replace(/^\/[^/]*\//, "")] : [];
    return [plain(url), ...(text.startsWith("/") ? rooted.map((path) => folder + path) : [])].find((name) => files.has(name));
  }

  /** @param {string} name */
  function bytesOf(name) {
    const text = atob(files.get(name)?.[1] ?? "");
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
    return bytes;
  }
  const textOf = (/** @type {string} */ name) => new TextDecoder().decode(bytesOf(name));
  /** For workers, which cannot read the blobs of a page that was opened from disk. @param {string} name */
  const dataOf = (name) => `data:${files.get(name)?.join(";base64,")}`;
  const blobOf = (/** @type {BlobPart} */ part, /** @type {string} */ type) => URL.createObjectURL(new Blob([part], { type }));

  /**
   * A blob's address in place of a file's. Any other address stays.
   * @param {any} address
   * @param {string} [base]
   * @param {boolean} [isCode] Whether it will be run, whatever its name.
   */
  function local(address, base = page, isCode = false) {
    const name = find(address, base);
    if (!name) return address;
    const kind = isCode ? "code" : (files.get(name)?.[0] ?? "");
    const key = `${kind} ${name}`;
    if (!blobs.has(key)) {
      // Style sheets may import one another.
      blobs.set(key, "data:,");
      if (isCode) blobs.set(key, blobOf(localScript(textOf(name), name), "text/javascript;charset=utf-8"));
      else blobs.set(key, blobOf(kind === "text/css" ? localStyle(textOf(name), name) : bytesOf(name), kind));
    }
    return blobs.get(key);
  }

  /** @param {string} style @param {string} base */
  function localStyle(style, base) {
    return style.replace(/(url\(\s*["']?|@import\s*["'])([^"')]+)/gi, (_, opening, address) => opening + local(address, base));
  }

  /** Nothing is relative to a blob, so imports get full addresses, which the import map knows. @param {string} script @param {string} base */
  function localScript(script, base) {
    const quoted = JSON.stringify(base);
    return script
      .replace(/(\b(?:from|import)\s*["'])([./][^"'\n]*)/g, (all, opening, address) => (find(address, base) ? opening + find(address, base) : all))
      .replace(/(?<![.\w$])import\((?=[^)])(?![\w$\s,]*\)\s*\{)/g, `importBeside(${quoted.replaceAll('"', "`")}, `)
      .replace(/\bimport\.meta\.url\b/g, quoted);
  }
  scope.importBeside = (/** @type {string} */ base, /** @type {string} */ address, /** @type {any} */ options) =>
    import((/^[./]|:/.test(address) && find(address, base)) || address, options);

  /** @param {Element} element */
  function localElement(element) {
    for (const name of ["src", "poster", element.localName === "link" || element.localName === "image" ? "href" : "src"]) {
      const address = element.getAttribute(name);
      const blob = address && local(address, page, element.localName === "script");
      if (blob !== address) element.setAttribute(name, blob);
    }
    const style = element.getAttribute("style");
    if (style?.includes("url(") && localStyle(style, page) !== style) element.setAttribute("style", localStyle(style, page));
    if (element.localName === "style") element.textContent = localStyle(element.textContent, page);
  }

  /** The game's own import map, with one more entry for each script. @param {Document} parsed */
  function importMap(parsed) {
    const own = parsed.querySelector("script[type=importmap]");
    own?.remove();
    const scripts = [...files].filter(([name, [kind]]) => kind.includes("javascript") || (!name.startsWith(ROOT) && kind.includes("octet")));
    const imports = Object.fromEntries(scripts.map(([name]) => [name, local(name, page, true)]));
    for (const [bare, address] of Object.entries(JSON.parse(own?.textContent ?? "{}").imports ?? {})) {
      imports[bare] = bare.endsWith("/") ? new URL(address, page).href : local(address, page, true);
      const within = bare.endsWith("/") ? scripts.filter(([name]) => name.startsWith(imports[bare])) : [];
      for (const [name] of within) imports[bare + name.slice(imports[bare].length)] = imports[name];
    }
    return Object.assign(parsed.createElement("script"), { type: "importmap", textContent: JSON.stringify({ imports }) });
  }

  /** Runs in a worker, as text. @param {any} worker @param {string} base @param {Record<string, string>} addresses */
  function leadWorker(worker, base, addresses) {
    const { fetch, importScripts } = worker;
    const led = (/** @type {any} */ address) => addresses[URL.parse(address, base)?.href.split("?")[0] ?? ""] ?? address;
    worker.fetch = (/** @type {any} */ address, /** @type {any} */ options) => fetch(led(address), options);
    worker.importScripts = (/** @type {string[]} */ ...all) => importScripts(...all.map(led));
  }

  /** @param {unknown} address */
  function localWorker(address) {
    const name = find(address, page);
    if (!name) return address;
    const addresses = Object.fromEntries([...files.keys()].map((file) => [file, dataOf(file)]));
    return blobOf(`(${leadWorker})(self, ...${JSON.stringify([name, addresses])});\n${textOf(name)}`, "text/javascript");
  }

  /** @param {any} owner @param {string} name @param {number} position @param {(address: any) => unknown} lead */
  function leadArgument(owner, name, position, lead = local) {
    const led = (/** @type {any[]} */ args) => args.map((arg, index) => (index === position ? lead(arg) : arg));
    if (!owner?.[name]) return;
    owner[name] = new Proxy(owner[name], {
      apply: (native, self, args) => Reflect.apply(native, self, led(args)),
      construct: (native, args, target) => Reflect.construct(native, led(args), target),
    });
  }

  leadArgument(window, "fetch", 0, (asked) => (asked instanceof Request ? asked : local(asked)));
  leadArgument(window, "Request", 0, (asked) => (asked instanceof Request ? asked : local(asked)));
  leadArgument(window, "Audio", 0);
  leadArgument(window, "Worker", 0, localWorker);
  leadArgument(window, "FontFace", 1, (source) => (typeof source === "string" ? localStyle(source, page) : source));
  leadArgument(XMLHttpRequest.prototype, "open", 1);
  leadArgument(scope.Worklet?.prototype, "addModule", 0, (address) => {
    const name = find(address, page);
    return name ? dataOf(name) : address;
  });
  for (const { prototype } of [HTMLImageElement, HTMLMediaElement, HTMLSourceElement, HTMLScriptElement]) {
    const { set } = Object.getOwnPropertyDescriptor(prototype, "src") ?? {};
    const lead = (/** @type {unknown} */ address) => local(address, page, prototype === HTMLScriptElement.prototype);
    Object.defineProperty(prototype, "src", {
      set(address) {
        set?.call(this, lead(address));
      },
    });
    const { setAttribute } = prototype;
    prototype.setAttribute = function (name, value) {
      setAttribute.call(this, name, name === "src" ? lead(value) : value);
    };
  }

  const parsed = new DOMParser().parseFromString(textOf(page), "text/html");
  // These were written for files that come from a server.
  parsed.querySelectorAll("base, meta[http-equiv=content-security-policy i], link[rel=modulepreload]").forEach((element) => element.remove());
  parsed.querySelectorAll("[integrity]").forEach((element) => element.removeAttribute("integrity"));
  parsed.head.prepend(importMap(parsed));
  parsed.querySelectorAll("*").forEach(localElement);
  for (const script of parsed.querySelectorAll("script:not([src], [type]), script[type=module]:not([src])")) {
    script.textContent = localScript(script.textContent, page);
  }
  new MutationObserver((records) => {
    for (const { target, addedNodes, type } of records) {
      const changed = type === "attributes" ? [target] : [...addedNodes].flatMap((node) => (node instanceof Element ? [node, ...node.querySelectorAll("*")] : []));
      for (const element of changed) localElement(/** @type {Element} */ (element));
    }
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["style"] });
  document.write(parsed.documentElement.outerHTML);
})();
