// Starts the app on one of the home screen's projects, which the address names.
import { mount } from "../app.js";
import { PROJECT } from "../map-path.js";
import { serverSource } from "../server-source.js";
import { home } from "./home-source.js";

// If it is gone, the app says so.
home.visit(PROJECT).catch(() => {});
mount(document.querySelector(".citu"), serverSource());
