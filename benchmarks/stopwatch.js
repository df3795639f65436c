// For clicks.py: the milliseconds from an action to the frame after its result is in the page.
{
  const PATIENCE_MS = 30_000;
  const one = (selector) => document.querySelector(selector);
  const frame = () => new Promise(requestAnimationFrame);
  let requests = 0;
  const send = window.fetch;
  window.fetch = (...given) => {
    requests++;
    return send(...given).finally(() => requests--);
  };
  const atRest = () => !requests && one(".map[aria-busy=false]");

  const time = async (act, isDone) => {
    const start = performance.now();
    act();
    do {
      await frame();
      if (performance.now() - start > PATIENCE_MS) throw new Error(`No result: ${one(".notice")?.textContent}`);
    } while (!isDone());
    await frame();
    return performance.now() - start;
  };

  window.stopwatch = {
    button: (count) =>
      time(
        () => one("[data-testid=stButton] button").click(),
        () => one("[data-testid=stText]").textContent === `${count} clicks`,
      ),
    region: (place) =>
      time(
        () => one(`.tree .scroll > ol > li:nth-child(${place + 1}) > a`).click(),
        () => one(".panel:not([hidden]) .entry") && atRest(),
      ),
    search: (query) => {
      const before = one(".hits header");
      one(".search input").value = query;
      return time(
        () => one(".search form").requestSubmit(),
        () => one(".hits header") !== before && one(".hits [role=status]") && atRest(),
      );
    },
  };
}
