// All that ties the code in web/ to Streamlit, which runs this as a blob and calls it again on every rerun.

// A rerun waits until the click that caused it has been answered, and a run of clicks makes only one.
const SETTLE_MS = 200;

// citu's own app covers the window. Streamlit's bar would lie over it, and citu reports a lost server itself.
const OWN_WINDOW = 'body [data-testid="stHeader"], body [data-testid="stDialog"] { display: none; }';

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

export default function start({ parentElement, data, setStateValue }) {
  const shown = parentElement.querySelector(".citu-map");
  const node = shown?.dataset.port === String(data.port) ? shown : make("div", { className: "citu-map" });
  node.setStateValue = setStateValue;
  if (data.port !== null) node.style.height = `${data.height}px`;
  if (node === shown) return;
  shown?.remove();
  node.dataset.port = data.port;
  parentElement.append(node);
  const tell = teller(data.build, (state) => node.isConnected && node.setStateValue("shown", state));
  return data.port === null ? fillWindow(node, tell) : frame(node, data, tell);
}

/** Pass on `{selection, build}` when it differs from what the script knows, which at first is no selection. */
function teller(firstBuild, send) {
  let [known, timer] = [{ selection: "", build: firstBuild }, null];
  return ({ selection, build }) => {
    clearTimeout(timer);
    if (selection === known.selection && build === known.build) return;
    timer = setTimeout(() => {
      known = { selection, build };
      send(known);
    }, SETTLE_MS);
  };
}

/** The map takes the page's own address bar, so that bookmarks work. */
async function fillWindow(node, tell) {
  const at = (path) => new URL(`citu/web/${path}`, document.baseURI).href;
  const root = make("div", { className: "citu" });
  const style = make("link", { rel: "stylesheet", href: at("app.css") });
  const styled = new Promise((resolve) => style.addEventListener("load", resolve));
  node.append(make("style", { textContent: OWN_WINDOW }), style, root);
  const [{ mount }, { serverSource }] = await Promise.all([
    import(at("app.js")),
    import(at("server-source.js")),
    styled,
  ]);
  mount(root, serverSource(), tell);
}

/** In a user's script the map has a frame, and so leaves the page's address, keys and styles alone. */
function frame(node, { name, port }, tell) {
  const origin = `http://${location.hostname}:${port}`;
  // Streamlit makes the node anew if the script moves it. The frame then goes back to where it was.
  const place = sessionStorage.getItem(name) ?? "";
  const inner = make("iframe", { src: `${origin}/citu/web/framed.html${place}`, title: "词图 citu" });
  inner.style.cssText = "display: block; width: 100%; height: 100%; border: 0; border-radius: 8px";
  node.append(inner);
  const listening = new AbortController();
  const hear = (event) => {
    if (!inner.isConnected) return listening.abort();
    if (event.source !== inner.contentWindow || event.origin !== origin) return;
    sessionStorage.setItem(name, event.data.place);
    tell(event.data);
  };
  window.addEventListener("message", hear, { signal: listening.signal });
}
