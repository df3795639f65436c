// Runs in every page before its own scripts. Tells when the page is drawn, turns its list, and finds out where
// its clickable items lead. It guards nothing: a page can change all of it.
(() => {
  const QUIET = 150; // ms without a change
  const LONGEST_TIMER = 2500; // ms: a longer one is taken for a slide show's, not for the content's
  const CLICK_PATIENCE = 120; // ms for a handler to navigate
  const DUDS = 3; // clicks in vain, after which elements of that shape are left alone
  const NEXT = /^[\s>›»→]*(?:[下后後]一?[页頁]|next(?: ?page)?)[\s>›»→]*$|^[>›»→]$/i;
  const MORE =
    /^(?:点击|點擊)?(?:(?:加载|加載|载入|載入|查看|显示|顯示|展开|展開|浏览|瀏覽)更多|继续加载|繼續載入|(?:load|show) more)/i;
  const NEXT_NAME = /(?:^|[\s_-])next(?:page)?(?:$|[\s_-])|下一[页頁]|load-?_?more/i;
  const HAN = /\p{Script=Han}.*\p{Script=Han}/u;

  const { setTimeout: later, clearTimeout: cancel } = window;
  const pause = (ms) => new Promise((resolve) => later(resolve, ms));
  const textOf = (element) => element.textContent.replace(/\s+/g, " ").trim();
  const isShown = (element) => element.getClientRects().length > 0;
  const elements = () => [...(document.body?.querySelectorAll(":not(script, style, noscript)") ?? [])];
  const hasOwnText = (element) =>
    [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim());

  // Coming to rest.

  let stirred = performance.now();
  const stir = () => {
    stirred = performance.now();
  };
  new MutationObserver(stir).observe(document, { childList: true, subtree: true, characterData: true });

  const timers = new Set();
  let nesting = 0;
  window.setTimeout = (work, ms, ...given) => {
    if (typeof work !== "function" || ms > LONGEST_TIMER) return later(work, ms, ...given);
    const depth = nesting + 1;
    const id = later(() => {
      timers.delete(id);
      nesting = depth;
      try {
        work(...given);
      } finally {
        nesting = 0;
      }
    }, ms);
    if (depth <= 2) timers.add(id); // one that sets itself again and again is a clock
    return id;
  };
  window.clearTimeout = (id) => {
    timers.delete(id);
    cancel(id);
  };

  // The crawl hears of a request a moment after it is made, so the page keeps its own count.
  let loading = 0;
  function track(promise) {
    const end = () => {
      loading--;
      stir();
    };
    loading++;
    promise.then(end, end);
    return promise;
  }
  const ending = (target, ...types) =>
    new Promise((resolve) => {
      for (const type of types) target.addEventListener(type, resolve);
    });

  let probe = null; // set during a click that only looks for an address, and must send nothing
  const { fetch } = window;
  window.fetch = (...given) => (probe ? Promise.resolve(new Response("{}")) : track(fetch(...given)));
  const { send } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.send = function (body) {
    if (probe) return;
    send.call(this, body);
    if (this.readyState !== XMLHttpRequest.DONE) track(ending(this, "loadend"));
  };
  for (const name of ["json", "text", "arrayBuffer", "blob"]) {
    const read = Response.prototype[name];
    Response.prototype[name] = function () {
      return track(read.call(this));
    };
  }

  const isQuiet = (isRestless) =>
    document.readyState === "complete" &&
    !loading &&
    (isRestless || (!timers.size && performance.now() - stirred > QUIET));

  // Finding where a click leads, without going there.

  const note = (address) => {
    if (probe && address) probe.url ??= new URL(address, document.baseURI).href;
  };
  window.open = (address) => {
    note(address);
    return null;
  };
  window.navigation?.addEventListener("navigate", (event) => {
    if (!probe) return;
    note(event.destination.url);
    event.preventDefault();
  });
  for (const name of ["pushState", "replaceState"]) {
    const change = History.prototype[name];
    History.prototype[name] = function (state, title, address) {
      if (!probe || !address || new URL(address, document.baseURI).href === location.href) {
        return change.call(this, state, title, address);
      }
      note(address);
      throw new Error("stopped before the handler draws the next page");
    };
  }
  const clickable = new WeakSet();
  const listen = EventTarget.prototype.addEventListener;
  EventTarget.prototype.addEventListener = function (type, ...rest) {
    if (type === "click" && this instanceof Element) clickable.add(this);
    return listen.call(this ?? window, type, ...rest);
  };

  /** Vue's router draws the next page whether or not the address changes, so it is asked and not obeyed. */
  const routers = new WeakSet();
  function holdRouters() {
    for (const element of elements()) {
      const router = element.__vue_app__?.config.globalProperties.$router ?? element.__vue__?.$router;
      if (!router || routers.has(router)) continue;
      routers.add(router);
      for (const name of ["push", "replace"]) {
        const go = router[name];
        router[name] = (to, ...rest) =>
          probe ? Promise.resolve(note(router.resolve(to).href)) : go.call(router, to, ...rest);
      }
    }
  }

  function isLink(element) {
    const target = element?.getAttribute("href")?.trim() ?? "";
    return !/^(?:javascript:|#(?!!?\/\w|!\w|.+\/)|$)/i.test(target) && element.href !== location.href;
  }

  function isClickable(element) {
    if (isLink(element.closest("a"))) return false;
    for (let up = 0, at = element; at && at !== document.body && up < 4; up++, at = at.parentElement) {
      if (up && [...at.querySelectorAll("a")].some(isLink)) break;
      if (at.onclick || clickable.has(at) || at.matches("a")) return true;
    }
    return getComputedStyle(element).cursor === "pointer";
  }

  const shapeOf = (element) =>
    [element, element.parentElement].map((part) => `${part?.tagName}.${part?.classList[0]}`).join();
  const rowOf = (element) => {
    const parent = element.parentElement;
    return parent?.childElementCount < 5 ? textOf(parent) : textOf(element);
  };
  const isControl = (text) => NEXT.test(text) || /^(?:[上前]一?|[首尾末])[页頁]$/.test(text);
  const leads = new WeakMap();
  const duds = new Map();
  const fruitful = new Set();

  async function click(element) {
    probe = {};
    try {
      element.click();
      await pause(0);
      for (let waited = 0; !probe.url && waited < CLICK_PATIENCE; waited += 20) await pause(20);
      return probe.url === location.href ? undefined : probe.url;
    } finally {
      probe = null;
    }
  }

  /** Map elements to addresses. A short text may be a tab that changes the list, so menus are tried last. */
  async function findLeads(withMenus, seconds) {
    const deadline = performance.now() + 1000 * seconds;
    const items = elements()
      .filter((element) => hasOwnText(element) && (withMenus || isShown(element)))
      .map((element) => ({ element, text: textOf(element), shape: shapeOf(element), row: rowOf(element) }))
      .filter(
        ({ element, text }) =>
          text.length <= 100 && HAN.test(text) && !isControl(text) && isClickable(element),
      );
    const headlines = new Set(items.filter(({ text }) => text.length > 6).map(({ shape }) => shape));
    const found = new Map();
    if (items.length) holdRouters();
    for (const { element, text, shape, row } of items) {
      if (leads.get(element)?.row !== row && (withMenus || (headlines.has(shape) && !MORE.test(text)))) {
        if ((duds.get(shape) >= DUDS && !fruitful.has(shape)) || performance.now() > deadline) continue;
        // An earlier click may have had the list drawn again.
        const live = element.isConnected
          ? element
          : elements().find((other) => shapeOf(other) === shape && textOf(other) === text);
        const url = await click(live ?? element);
        leads.set(element, { row, url });
        if (url) fruitful.add(shape);
        else duds.set(shape, (duds.get(shape) ?? 0) + 1);
      }
      const lead = leads.get(element);
      if (lead?.url && lead.row === row && !found.has(lead.url)) found.set(lead.url, element);
    }
    return found;
  }

  async function snapshot(withMenus, longest, seconds) {
    const inert = document.implementation.createHTMLDocument();
    const root = inert.importNode(document.documentElement, true);
    const copies = root.querySelectorAll("*");
    const copyOf = new Map(
      [...document.documentElement.querySelectorAll("*")].map((at, i) => [at, copies[i]]),
    );
    for (const [element, copy] of copyOf) {
      if (element.matches("a[href]") && isLink(element)) copy.setAttribute("href", element.href);
      // What a style sheet hides, such as a login dialog, is no text of the page. Hidden menus still lead on.
      if (element.matches("noscript, body *") && getComputedStyle(element).display === "none") {
        if (!element.matches("script, a, :has(a)")) copy.remove();
      }
    }
    for (const unused of root.querySelectorAll("noscript")) unused.remove();
    for (const [url, element] of await findLeads(withMenus, seconds)) {
      const copy = copyOf.get(element);
      let link = copy.closest("a");
      if (!link) {
        link = inert.createElement("a");
        link.append(...copy.childNodes);
        copy.append(link);
      }
      link.setAttribute("href", url);
    }
    return root.outerHTML.slice(0, longest + 1);
  }

  // Turning the list.

  const OFF = ":disabled, [aria-disabled=true], [class*=disabled]";

  /** The likeliest first. The page's own links are the crawl's to follow. */
  function controls(number) {
    const free = elements().filter((at) => isShown(at) && !isLink(at.closest("a")) && !at.closest(OFF));
    const label = (at) => (at.matches("input") ? at.value : hasOwnText(at) ? textOf(at) : "");
    const name = (at) => ["class", "id", "title", "aria-label"].map((key) => at.getAttribute(key)).join(" ");
    const isInPager = (at) =>
      [at.parentElement, at.parentElement.parentElement].some((box) =>
        [...(box?.children ?? [])].some((other) => textOf(other) === `${number - 1}`),
      );
    const kinds = [
      (at) => NEXT.test(label(at)) && (label(at).length > 1 || isInPager(at)),
      (at) => MORE.test(label(at)) && label(at).length <= 12,
      (at) => label(at) === `${number}` && isInPager(at),
      (at) =>
        NEXT_NAME.test(name(at)) &&
        !/swiper|slide|carousel|banner|jump/i.test(name(at)) &&
        textOf(at).length <= 6,
    ];
    // Several 查看更多 lead to as many other lists, and are followed as menus are.
    const isAmbiguous = (found) =>
      found.length > 1 && found.every((at) => /^(?:查看|浏览|瀏覽)更多/.test(label(at)));
    return kinds.map((kind) => free.filter(kind)).map((found) => (isAmbiguous(found) ? null : found.at(-1)));
  }

  function scroll() {
    for (const box of [document.scrollingElement, ...elements()]) {
      if (box.scrollHeight > box.clientHeight) box.scrollTo({ top: box.scrollHeight, behavior: "instant" });
    }
    document.dispatchEvent(new Event("scroll", { bubbles: true }));
  }

  /** Use the first control from the `way`th on, or else scroll. Gives the way taken, or null past the last. */
  function turn(way, number) {
    const found = controls(number);
    if (way > found.length) return null;
    const taken = found.findIndex((control, index) => control && index >= way);
    // Scroll handlers run with the next frame.
    track(new Promise((resolve) => later(() => requestAnimationFrame(() => requestAnimationFrame(resolve)))));
    later(() => (taken < 0 ? scroll() : (found[taken].querySelector("a, button") ?? found[taken]).click()));
    return taken < 0 ? found.length : taken;
  }

  const shownLinks = () =>
    [...document.links]
      .filter(isShown)
      .map((link) => link.href)
      .join();

  Object.defineProperty(window, "__citu", { value: { isQuiet, stir, snapshot, turn, shownLinks } });
})();
