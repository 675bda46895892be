// Sends commands to a game's API.

/** Returns a random id. `crypto.randomUUID` does not exist on a venue's plain-HTTP network. */
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Returns a signal that aborts after a delay. `AbortSignal.timeout` does not exist on iOS 15.
 * @param {number} milliseconds
 */
export function timeout(milliseconds) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller.signal;
}

/** The server has answered that it cannot save anything, and the message says why. */
export class DiskFull extends Error {}

/**
 * Posts a command. It rejects when there is no definite answer, and the same command can then safely be sent again.
 * @param {string} game
 * @param {"events" | "versions" | "report"} endpoint
 * @param {object} command
 * @returns {Promise<{status: number, body: any}>}
 */
export async function post(game, endpoint, command) {
  const response = await fetch(`/api/v1/games/${game}/${endpoint}/`, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": /csrftoken=(\w+)/.exec(document.cookie)?.[1] ?? "" },
    body: JSON.stringify(command),
    signal: timeout(10_000),
  });
  const body = await response.json();
  // A Wi-Fi login page or a proxy may answer in the server's place.
  const fromOurServer = response.ok ? "state" in body : "code" in body;
  if (body.code === "disk_full") throw new DiskFull(body.detail);
  if (!fromOurServer || response.status >= 500 || response.status === 429) throw new Error(`HTTP ${response.status}`);
  return { status: response.status, body };
}
