// A socket that comes back by itself.

const PING_EVERY = 15_000;
const ANSWER_WITHIN = 6_000;
const [SHUT_OUT, GONE] = [4403, 4404];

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
  function next(action, delay) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function connect() {
    socket = new WebSocket(new URL(path(), location.origin.replace("http", "ws")));
    socket.onclose = ({ code }) => (code === SHUT_OUT || code === GONE ? end() : lost());
    socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      failures = 0;
      next(check, PING_EVERY);
      onState(true);
      if (!frame.pong) onFrame(frame);
    };
    next(lost, ANSWER_WITHIN);
  }

  // Bad Wi-Fi often goes silent without closing anything.
  function check() {
    if (!socket) return connect();
    if (socket.readyState !== WebSocket.OPEN) return;
    socket.send("ping");
    next(lost, ANSWER_WITHIN);
  }

  function hangUp() {
    if (socket) socket.onclose = socket.onmessage = null;
    socket?.close();
    socket = null;
  }

  /** A page that deleted its own subject is already on its way elsewhere, so there is a moment's wait. */
  function end() {
    hangUp();
    next(() => onFrame({ ended: true, events: [] }), 1500);
  }

  function lost() {
    hangUp();
    if (failures++) onState(false);
    next(connect, Math.min(300 * 2 ** failures, 5000) * (0.5 + Math.random() / 2));
  }

  const listening = new AbortController();
  addEventListener("online", check, listening);
  addEventListener("offline", () => onState(false), listening);
  document.addEventListener("visibilitychange", () => document.hidden || check(), listening);
  connect();
  return {
    stop() {
      listening.abort();
      clearTimeout(timer);
      hangUp();
    },
    send(message) {
      if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
    },
  };
}

/** Calls back with the whole log whenever it has grown. @param {string} game @param {(log: GameEvent[]) => void} onLog */
export function followLog(game, onLog) {
  /** @type {GameEvent[]} */
  const log = [];
  return listen(
    () => `/ws/games/${game}/?after=${log.length}`,
    ({ events }) => {
      log.push(...events);
      onLog(log);
    },
  ).stop;
}
