// The two directions: actions are posted in order, and news arrives on a socket.

import { notice } from "./dom.js";
import { words } from "./words.js";

let lastPost = Promise.resolve();

/** Post an object, or a form of photos. Resolves to whether it was accepted. */
export function post(action) {
  const body = action instanceof FormData ? action : JSON.stringify(action);
  notice("");
  lastPost = lastPost.then(async () => {
    try {
      const response = await fetch("/actions", { method: "POST", body });
      const refusal = await response.text();
      if (!response.ok) notice(refusal);
      return response.ok;
    } catch {
      notice(words.notSent);
      return false;
    }
  });
  return lastPost;
}

/** Call handlers[type] for each piece of news, reconnecting for as long as it takes. */
export function listen(handlers, delay = 500) {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/updates`);
  socket.onopen = () => (delay = 500);
  socket.onmessage = ({ data }) => {
    const news = JSON.parse(data);
    handlers[news.type](news);
  };
  socket.onclose = () => {
    handlers.lost();
    setTimeout(() => listen(handlers, Math.min(2 * delay, 8000)), delay);
  };
}
