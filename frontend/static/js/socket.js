// A WebSocket that reconnects by itself.

const PING_EVERY = 15_000;
const ANSWER_WITHIN = 6_000;
const [ACCESS_DENIED, GONE] = [4403, 4404];

/**
 * @param {() => string} path asked anew for each connection, so that it can resume
 * @param {(frame: any) => void} onFrame
 * @param {(connected: boolean) => void} onState
 * @returns {{stop: () => void, send: (message: object) => void}} what is sent while it is down is dropped
 */
export function listen(path, onFrame, onState = () => {}) {
  /** @type {WebSocket | null} */
  let socket = null;
  let failures = 0;
  let timer = 0;

  /** @param {() => void} action @param {number} delay */
  function schedule(action, delay) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function connect() {
    socket = new WebSocket(new URL(path(), location.origin.replace("http", "ws")));
    socket.onclose = ({ code }) => (code === ACCESS_DENIED || code === GONE ? end() : reconnectLater());
    socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      failures = 0;
      schedule(checkConnection, PING_EVERY);
      onState(true);
      if (!frame.pong) onFrame(frame);
    };
    schedule(reconnectLater, ANSWER_WITHIN);
  }

  // Pings the server, or reconnects. Bad Wi-Fi often goes silent without closing anything.
  function checkConnection() {
    if (!socket) return connect();
    if (socket.readyState !== WebSocket.OPEN) return;
    socket.send("ping");
    schedule(reconnectLater, ANSWER_WITHIN);
  }

  function disconnect() {
    if (socket) socket.onclose = socket.onmessage = null;
    socket?.close();
    socket = null;
  }

  /**
   * Stops for good, and tells the page a moment later: one that deleted its own subject is already on its way
   * elsewhere.
   */
  function end() {
    disconnect();
    schedule(() => onFrame({ ended: true, events: [] }), 1500);
  }

  function reconnectLater() {
    disconnect();
    failures += 1;
    if (failures > 1) onState(false);
    schedule(connect, Math.min(300 * 2 ** failures, 5000) * (0.5 + Math.random() / 2));
  }

  const listening = new AbortController();
  addEventListener("online", checkConnection, listening);
  addEventListener("offline", () => onState(false), listening);
  document.addEventListener(
    "visibilitychange",
    () => {
      if (!document.hidden) checkConnection();
    },
    listening,
  );
  connect();
  return {
    stop() {
      listening.abort();
      clearTimeout(timer);
      disconnect();
    },
    send(message) {
      if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
    },
  };
}

/**
 * Calls back with the whole log whenever it has grown.
 * @param {string} game
 * @param {(log: GameEvent[]) => void} onLog
 * @param {string} [overlayKey] the stream overlay's, which has no cookie to get in with
 */
export function followLog(game, onLog, overlayKey) {
  /** @type {GameEvent[]} */
  const log = [];
  return listen(
    () => `/ws/games/${game}/${overlayKey ? `overlay/?key=${overlayKey}&` : "?"}after=${log.length}`,
    ({ events }) => {
      log.push(...events);
      onLog(log);
    },
  ).stop;
}
