// A socket that comes back by itself, and notices when a sleeping phone has left it dead.

const NO_SEAT = 4403;
const SILENCE_MS = 12000;
const LONGEST_WAIT_MS = 4000;

export function keepConnected(path, { onMessage, onState }) {
  const url = new URL(path, location.href.replace(/^http/, "ws"));
  let socket;
  let timer;
  let wait = 250;

  function drop() {
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function reconnectIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      onState("lost");
      connect();
    }, delay);
  }

  function connect() {
    drop();
    let isFresh = true;
    socket = new WebSocket(url);
    reconnectIn(SILENCE_MS);
    socket.onmessage = ({ data }) => {
      reconnectIn(SILENCE_MS);
      wait = 250;
      onState(isFresh ? "back" : "live");
      isFresh = false;
      onMessage(JSON.parse(data));
    };
    socket.onclose = ({ code }) => {
      if (code === NO_SEAT) return location.reload();
      reconnectIn(wait * (0.5 + Math.random()));
      wait = Math.min(wait * 2, LONGEST_WAIT_MS);
    };
  }

  // Nobody is looking at a hidden tab, so its member counts as away, and can be notified.
  function follow() {
    if (!document.hidden) return connect();
    drop();
    clearTimeout(timer);
  }

  document.addEventListener("visibilitychange", follow);
  addEventListener("online", follow);
  addEventListener("offline", () => onState("lost"));
  addEventListener("pagehide", drop);
  follow();
  return (text) => socket?.readyState === WebSocket.OPEN && socket.send(text);
}
