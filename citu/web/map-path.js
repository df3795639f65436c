const given = new URLSearchParams(location.search);

/** The id of the listed project that this page shows, or null for the one that the server was started for. */
export const PROJECT = given.get("project");

/** The way from the whole map down to the map of a selection that this page shows: `?map=1-a&map=2-b`. */
export const MAP_PATH = given.getAll("map");

export const mapParameters = (path) =>
  new URLSearchParams([...(PROJECT ? [["project", PROJECT]] : []), ...path.map((name) => ["map", name])]);
