/** Guards against stale replies: of the requests that one view makes, only the last may be shown. */
export class Latest {
  #current = null;

  /** Gives a signal, which is aborted once a later request begins. */
  begin() {
    this.cancel();
    this.#current = new AbortController();
    return this.#current.signal;
  }

  cancel() {
    this.#current?.abort();
  }
}

export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
