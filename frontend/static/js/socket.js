// A socket that comes back by itself.

const PING_EVERY = 15_000;
const ANSWER_WITHIN = 6_000;

/**
 * @param {() => string} path asked anew for each connection, so that it can resume
 * @param {(frame: any) => void} onFrame
 * @param {(connected: boolean) => void} onState
 */
export function listen(path, onFrame, onState) {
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
    socket.onclose = lost;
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

  function lost() {
    if (socket) socket.onclose = socket.onmessage = null;
    socket?.close();
    socket = null;
    if (failures++) onState(false);
    next(connect, Math.min(300 * 2 ** failures, 5000) * (0.5 + Math.random() / 2));
  }

  addEventListener("online", check);
  addEventListener("offline", () => onState(false));
  document.addEventListener("visibilitychange", () => document.hidden || check());
  connect();
}
