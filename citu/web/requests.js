import { language } from "./language.js";
import { say } from "./strings.js";
import { PATIENCE_MS, Wait, words } from "./waits.js";

const HEADERS = { "Citu-Language": language };
const POLL_MS = 400;

/** The ways to ask citu's server for what lies below `base`. Each fails with a sentence for the user. */
export function requests(base) {
  async function fetched(path, options, read = "json") {
    const response = await fetch(new URL(path, base), { headers: HEADERS, ...options }).catch(() => {
      throw new Error(say.serverGone);
    });
    if (response.ok) return response[read]();
    throw refusal(response.status, response.status === 400 && (await response.json()));
  }

  /** Run `ask(headers, wait)`. If it is slow, show how far the server is, and let the user or `signal` end it. */
  async function watched(ask, signal) {
    const ticket = crypto.getRandomValues(new Uint32Array(3)).join("-");
    // If this fails, so does the request itself, which says why.
    const about = (method) => fetched(`wait?ticket=${ticket}`, { method }).catch(() => null);
    const giveUp = () => about("POST");
    const wait = new Wait(giveUp);
    const poll = async () => {
      const state = await about(wait.isCancelled ? "POST" : "GET");
      if (state) wait.tell(state.step, state.share);
      timer &&= setTimeout(poll, POLL_MS);
    };
    let timer = setTimeout(poll, PATIENCE_MS - POLL_MS / 2);
    try {
      return await ask({ ...HEADERS, "Citu-Ticket": ticket }, wait);
    } finally {
      if (signal?.aborted) giveUp();
      timer = clearTimeout(timer);
      wait.end();
    }
  }

  const request = (path, options, read) =>
    watched((headers) => fetched(path, { ...options, headers }, read), options.signal);

  /** `progress` gets the share that has been sent, which `fetch` cannot tell. */
  const send = (name, query, file, progress) =>
    watched(
      (headers, wait) =>
        new Promise((resolve, reject) => {
          const sending = Object.assign(new XMLHttpRequest(), { responseType: "json" });
          const giveUp = wait.cancel;
          let sent = file ? 0 : 1;
          wait.cancel = () => (sent < 1 ? sending.abort() : giveUp());
          sending.open("POST", new URL(`${name}?${new URLSearchParams(query)}`, base));
          for (const header of Object.entries(headers)) sending.setRequestHeader(...header);
          sending.upload.onprogress = ({ loaded, total }) => {
            sent = total ? loaded / total : 1;
            wait.tell(words.sending, sent);
            progress(sent);
          };
          sending.onabort = () => reject(new Error(words.cancelled));
          sending.onerror = () => reject(new Error(say.notSent));
          sending.onload = () =>
            sending.status === 200
              ? resolve(sending.response)
              : reject(refusal(sending.status, sending.response));
          sending.send(file);
        }),
    );

  return {
    request,
    send,
    ask: (name, query = {}, signal) => request(`${name}?${new URLSearchParams(query)}`, { signal }),
    order: (name, body = {}) => request(name, { method: "POST", body: JSON.stringify(body) }),
    /** An order that nobody waits for. */
    hint: (name) => fetched(name, { method: "POST", body: "{}" }),
  };
}

function refusal(status, answer) {
  // The server's own page says how to get in again.
  if (status === 403) location.reload();
  return new Error(status === 400 ? answer.error : say.serverFailed);
}
