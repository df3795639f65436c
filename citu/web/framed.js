// Starts the app in a frame of a user's Streamlit script. citu/ui/bridge.js listens on the other side.
import { mount } from "./app.js";
import { serverSource } from "./server-source.js";

// These lead away from the project's map, which is the one that the script reads.
const source = { ...serverSource(), submaps: null, mapSelection: null, experiment: null, home: null };

// The server lets no page but the script's frame this one.
const tell = (shown) => parent.postMessage({ ...shown, place: location.search }, "*");

mount(document.querySelector(".citu"), source, tell);
