// All that ties the code in web/ to Streamlit. Streamlit runs this as a blob, so addresses are made absolute.

const at = (path) => new URL(`citu/${path}`, document.baseURI).href;

export default async function start({ parentElement }) {
  // Streamlit calls again on every rerun.
  if (parentElement.querySelector(".citu")) return;
  const root = Object.assign(document.createElement("div"), { className: "citu" });
  const style = Object.assign(document.createElement("link"), { rel: "stylesheet", href: at("web/app.css") });
  const styled = new Promise((resolve) => style.addEventListener("load", resolve));
  parentElement.append(style, root);
  const [{ mount }, { serverSource }] = await Promise.all([
    import(at("web/app.js")),
    import(at("web/server-source.js")),
    styled,
  ]);
  // A map of a selection is a project of its own, served below the one that it came from.
  const maps = new URLSearchParams(location.search).getAll("map");
  mount(root, serverSource(at(`${maps.map((name) => `maps/${encodeURIComponent(name)}/`).join("")}api/`)));
}
