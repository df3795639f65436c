import { language } from "./language.js";
import { say } from "./strings.js";

const HEADERS = { "Citu-Language": language };

/** The ways to ask citu's server for what lies below `base`. Each fails with a sentence for the user. */
export function requests(base) {
  async function request(path, options, read = "json") {
    const response = await fetch(new URL(path, base), { ...options, headers: HEADERS }).catch(() => {
      throw new Error(say.serverGone);
    });
    if (response.ok) return response[read]();
    throw refusal(response.status, response.status === 400 && (await response.json()));
  }

  /** `progress` gets the share that has been sent, which `fetch` cannot tell. */
  const send = (name, query, file, progress) =>
    new Promise((resolve, reject) => {
      const sending = Object.assign(new XMLHttpRequest(), { responseType: "json" });
      sending.open("POST", new URL(`${name}?${new URLSearchParams(query)}`, base));
      for (const header of Object.entries(HEADERS)) sending.setRequestHeader(...header);
      sending.upload.onprogress = ({ loaded, total }) => progress(total ? loaded / total : 1);
      sending.onerror = () => reject(new Error(say.notSent));
      sending.onload = () =>
        sending.status === 200
          ? resolve(sending.response)
          : reject(refusal(sending.status, sending.response));
      sending.send(file);
    });

  return {
    request,
    send,
    ask: (name, query = {}, signal) => request(`${name}?${new URLSearchParams(query)}`, { signal }),
    order: (name, body = {}) => request(name, { method: "POST", body: JSON.stringify(body) }),
  };
}

function refusal(status, answer) {
  // The server's own page says how to get in again.
  if (status === 403) location.reload();
  return new Error(status === 400 ? answer.error : say.serverFailed);
}
