// Sends an exam's submission until the server has taken or refused it, even across a reload.

import { fetchJson, pause } from "./server.js";
import { askBeforeLeaving, unsaved } from "./storage.js";

const API = "/api/v1/submissions";
const RESEND_MS = 1000;
let isSending = false;

export const isRefusal = ({ status }) => status < 500 && ![408, 429].includes(status);
const ask = (method, path, body) => fetchJson(method, path, body, { timeoutMs: 20_000 });
const nameOf = ({ problem, exam }) => `outbox/${problem}/${exam}`;

/** The submission that this page was sending when it was last closed, if any. */
export const unconfirmed = (problem, exam) => unsaved.get(nameOf({ problem, exam }));

/** It may have been stored although the answer was lost. Sending it again would spend an attempt, or be late. */
async function findStored({ exam, problem, source, language }) {
  const query = new URLSearchParams({ exam, problem, limit: 1 });
  const [latest] = (await ask("GET", `${API}?${query}`)).items;
  const stored = latest && (await ask("GET", `${API}/${latest.id}`));
  return stored?.source === source && stored.language === language ? stored : null;
}

/** Resolves to the stored submission, or throws the server's refusal. `onSetback` hears of any other failure. */
export async function handIn(submission, onSetback, mayBeStored) {
  unsaved.set(nameOf(submission), submission);
  isSending = true;
  try {
    return (mayBeStored && (await findStored(submission))) || (await ask("POST", API, submission));
  } catch (error) {
    if (isRefusal(error)) throw error;
    onSetback(error);
    await pause(RESEND_MS);
    return await handIn(submission, onSetback, true);
  } finally {
    isSending = false;
    unsaved.set(nameOf(submission), null);
  }
}

askBeforeLeaving(() => isSending);
