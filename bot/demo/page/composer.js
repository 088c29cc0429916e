// The message box, with its suggestions and attached files.

import { button, byId, make } from "./dom.js";

const [line, offer, list, chooser] = ["line", "offer", "suggestions", "files"].map(byId);
const PAUSE_MS = 80;

let { text = "", picked = {} } = JSON.parse(sessionStorage.draft ?? "{}");
let files = [];
let suggestions = [];
let active = -1;
let timer, suggest;

function highlight(nth) {
  active = nth;
  [...list.children].forEach((option, each) => { option.ariaSelected = each === nth; });
  list.children[nth]?.scrollIntoView({ block: "nearest" });
  line.setAttribute("aria-activedescendant", list.children[nth]?.id ?? "");
}

function showOffer(offered = { hint: "", suggestions: [] }) {
  suggestions = offered.suggestions;
  byId("hint").textContent = offered.hint;
  list.replaceChildren(...suggestions.map((each, nth) =>
    make("div", { id: `suggestion-${nth}`, role: "option", onclick: () => take(each) },
      make("b", {}, each.label), make("small", {}, each.note))));
  offer.hidden = !offered.hint && !suggestions.length;
  line.ariaExpanded = suggestions.length > 0;
  highlight(-1);
}

function closeOffer() {
  clearTimeout(timer);
  timer = null;
  showOffer();
}

function take(suggestion) {
  for (const [option, values] of Object.entries(suggestion.picked)) picked[option] = { ...picked[option], ...values };
  write(suggestion.line);
}

function edited() {
  text = line.value;
  if (!text) picked = {};
  sessionStorage.draft = JSON.stringify({ text, picked });
  if (!text.trimStart().startsWith("/")) return closeOffer();
  clearTimeout(timer);
  list.inert = true; // What it offers is for the line as it was.
  highlight(-1);
  const mine = (timer = setTimeout(async () => {
    const offered = await suggest({ text, picked }).catch(() => undefined);
    if (timer !== mine) return;
    showOffer(offered);
    list.inert = false;
  }, PAUSE_MS));
}

function attach(chosen) {
  files = chosen;
  byId("attached").replaceChildren(...files.map((file) => Object.assign(
    button(`${file.name} ✕`, () => attach(files.filter((each) => each !== file))), { ariaLabel: `Remove ${file.name}` })));
}

function onKey(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const offering = suggestions.length && !list.inert;
  if (event.isComposing || event.shiftKey) return;
  if (event.key === "Escape") closeOffer();
  else if (step && offering) highlight((Math.max(active, step < 0 ? 0 : -1) + step + suggestions.length) % suggestions.length);
  else if (event.key === "Tab" && offering) take(suggestions[Math.max(active, 0)]);
  else if (event.key === "Enter" && active >= 0) take(suggestions[active]);
  else if (event.key === "Enter") line.form.requestSubmit();
  else return;
  event.preventDefault();
}

/** Put text in the box, ready to go on typing. */
export function write(written) {
  line.value = written;
  line.focus();
  edited();
}

/** Bring the box to life. It keeps what was typed unless `send` resolves to true. */
export function startComposer(handlers) {
  suggest = handlers.suggest;
  Object.assign(line, { value: text, oninput: edited, onkeydown: onKey, onblur: closeOffer });
  line.onpaste = ({ clipboardData }) => attach([...files, ...clipboardData.files]);
  offer.onmousedown = (event) => event.preventDefault(); // The box keeps the focus.
  byId("attach").onclick = () => chooser.click();
  chooser.onchange = () => {
    attach([...files, ...chooser.files]);
    chooser.value = "";
    line.focus();
  };
  let sending = false;
  line.form.onsubmit = async (event) => {
    event.preventDefault();
    if (sending || !(text.trim() || files.length)) return;
    const sent = text;
    closeOffer();
    sending = true;
    if (await handlers.send({ text, picked }, files)) {
      attach([]);
      if (text.startsWith(sent)) line.value = text.slice(sent.length); // The next line may be under way already.
      edited();
    }
    sending = false;
  };
}
