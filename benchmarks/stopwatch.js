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

  const tool = (name) => [...document.querySelectorAll(".tool-menu button")].find((item) => item.textContent === name);

  window.stopwatch = {
    choose: (address) => {
      history.pushState(null, "", address);
      return time(() => window.dispatchEvent(new Event("popstate")), atRest);
    },
    phrases: async (view) => {
      const before = one(".phrase-views .actions");
      const open = () => {
        tool("Phrases").click();
        one(`[data-view=${view}]`).click();
      };
      const ms = await time(open, () => ![before, null].includes(one(".phrase-views .actions")) && atRest());
      one(".sheet > header button").click();
      return ms;
    },
    mentions: async () => {
      const tick = () => one(".by-mention input").click();
      const ms = await time(tick, () => one(".mention-count") && atRest());
      tick();
      return ms;
    },
    colouring: async () => {
      const before = one(".colouring li");
      const ms = await time(
        () => tool("Colour the dots").click(),
        () => one(".colouring li") !== before && atRest(),
      );
      one(".colouring > .sign").click();
      return ms;
    },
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
    /** Open a tool afresh, on a selection that it has not shown. */
    tool: async ([name, query]) => {
      const settled = async () => {
        for (let calm = 0; calm < 10; calm = atRest() ? calm + 1 : 0) await frame();
      };
      one(".sheet > header button").click();
      history.pushState(null, "", `?${new URLSearchParams(query)}`);
      dispatchEvent(new PopStateEvent("popstate"));
      await settled();
      [...document.querySelectorAll(".bar > button")].find((button) => button.popoverTargetElement).click();
      await settled();
      const before = one(".sheet .saving");
      return time(
        () => tool(name).click(),
        () => ![null, before].includes(one(".sheet .saving")) && atRest(),
      );
    },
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
