// Talking to the demo's server.

const RETRY_MS = 500;

/** Return the server's answer, or throw an error whose message is fit to show. */
export async function ask(path, body) {
  const response = await fetch(`api/${path}`, { method: "POST", body: JSON.stringify(body) }).catch(() => {
    throw new Error("That got no answer. Once the demo is back, look at the channel before you try again.");
  });
  if (response.status >= 500) throw new Error("The demo hit a fault, which its terminal shows. Try again, or restart it.");
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** Stay connected, and call the handlers when the demo is `found`, has `changed`, or is `lost`. */
export function watch(handlers) {
  const socket = new WebSocket(`ws://${location.host}/api/changes`);
  socket.onopen = handlers.found;
  socket.onmessage = handlers.changed;
  socket.onclose = () => {
    handlers.lost();
    setTimeout(watch, RETRY_MS, handlers);
  };
}

/** Return files as the server takes them. */
export function uploads(files, most) {
  if (files.reduce((sum, file) => sum + file.size, 0) > most) {
    throw new Error(`That is too large. Attach ${most / 2 ** 20} MiB at most.`);
  }
  return Promise.all(files.map((file) => new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, content: reader.result.split(",")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${file.name} could not be read. Attach it again.`));
    reader.readAsDataURL(file);
  })));
}
