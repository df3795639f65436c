/** The way from the whole map down to the map of a selection that this page shows: `?map=1-a&map=2-b`. */
export const MAP_PATH = new URLSearchParams(location.search).getAll("map");

export const mapParameters = (path) => new URLSearchParams(path.map((name) => ["map", name]));
