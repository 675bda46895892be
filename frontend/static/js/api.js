// Posting to a game.

/** `crypto.randomUUID` does not exist on a venue's plain-HTTP network. */
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** `AbortSignal.timeout` does not exist on iOS 15. @param {number} milliseconds */
export function timeout(milliseconds) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller.signal;
}

/** The server has answered that it cannot save anything, and the message says why. */
export class DiskFull extends Error {}

/**
 * Rejects when there is no definite answer, in which case the same command can safely be sent again.
 * @param {string} game
 * @param {"events" | "versions" | "report"} what
 * @param {object} command
 * @returns {Promise<{status: number, body: any}>}
 */
export async function post(game, what, command) {
  const response = await fetch(`/api/v1/games/${game}/${what}/`, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": /csrftoken=(\w+)/.exec(document.cookie)?.[1] ?? "" },
    body: JSON.stringify(command),
    signal: timeout(10_000),
  });
  const body = await response.json();
  // A Wi-Fi login page or a proxy may answer in the server's place.
  const ours = response.ok ? "state" in body : "code" in body;
  if (body.code === "disk_full") throw new DiskFull(body.detail);
  if (!ours || response.status >= 500 || response.status === 429) throw new Error(`HTTP ${response.status}`);
  return { status: response.status, body };
}
