import { requests } from "../requests.js";

const base = new URL("../../home/", import.meta.url);
const { ask, order, send } = requests(base);

/** The list of projects, asked of citu's server. An order that makes or finds a project gives its id. */
export const home = {
  projects: () => ask("projects"),
  create: (name) => order("create", { name }),
  open: (folder) => order("open", { folder }),
  demo: () => order("demo"),
  practiceFile: (key) => new URL(`practice/${key}`, base).href,
  restore: (file, progress) => send("restore", {}, file, progress),
  visit: (id) => order("visit", { id }),
  rename: (id, name) => order("rename", { id, name }),
  backUp: async (id) => new URL(`backup?ticket=${await order("back-up", { id })}`, base).href,
  delete: (id) => order("delete", { id }),
  forget: (id) => order("forget", { id }),
  quit: () => order("quit"),
};
