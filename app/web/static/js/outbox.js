// Sends an exam's submission until the server has taken or refused it, even across a reload.

import { pause } from "./news.js";
import { fetchJson } from "./server.js";
import { recall, remember } from "./storage.js";

const API = "/api/v1/submissions";
const RETRY_MS = 1000;
const PATIENCE_MS = 20_000;

const isRefusal = ({ status }) => status < 500 && ![408, 429].includes(status);
const ask = (method, path, body) => fetchJson(method, path, body, AbortSignal.timeout(PATIENCE_MS));

/** It may have been stored although the answer was lost. Sending it again would spend an attempt, or be late. */
async function findStored({ exam, problem, source, language }) {
  const query = new URLSearchParams({ exam, problem, limit: 1 });
  const [latest] = (await ask("GET", `${API}?${query}`)).items;
  const stored = latest && (await ask("GET", `${API}/${latest.id}`));
  return stored?.source === source && stored.language === language ? stored : null;
}

export class Outbox {
  constructor(user, scope) {
    this.key = `outbox:${user}:${scope}`;
    addEventListener("beforeunload", (event) => this.isSending && event.preventDefault());
  }

  /** The submission that this page was sending when it was last closed, if any. */
  get unconfirmed() {
    return JSON.parse(recall(this.key));
  }

  /** Resolves to the stored submission, or throws the server's refusal. `onSetback` hears of any other failure. */
  async send(submission, onSetback, mayBeStored = false) {
    remember(this.key, JSON.stringify(submission));
    this.isSending = true;
    try {
      for (;;) {
        try {
          return (mayBeStored && (await findStored(submission))) || (await ask("POST", API, submission));
        } catch (error) {
          if (isRefusal(error)) throw error;
          mayBeStored = true;
          onSetback(error);
          await pause(RETRY_MS);
        }
      }
    } finally {
      this.isSending = false;
      remember(this.key, null);
    }
  }
}
