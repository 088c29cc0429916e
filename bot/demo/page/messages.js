// One message: its words, embeds, files and controls.

import { button, link, make, picture, popUp } from "./dom.js";
import { choices } from "./forms.js";
import { markdown } from "./markdown.js";

const STYLES = { 1: "primary", 3: "success", 4: "danger" };
const DISCORD_EPOCH = 1420070400000;

const address = (file) => `files/${file.digest}/${encodeURIComponent(file.name)}`;

function embed(data, names, take) {
  const shown = (url, style, alt) => {
    const file = take(url);
    return file && picture(address(file), file.alt || alt || file.name, style);
  };
  const element = make("div.embed", {},
    shown(data.thumbnail?.url, "thumbnail", data.thumbnail?.description),
    data.author && make("p.by", {}, shown(data.author.icon_url, "portrait", data.author.name), data.author.name),
    data.title && make("h3", {}, data.title),
    data.description && markdown(data.description, names),
    data.fields?.map((field) => [make("h4", {}, field.name), markdown(field.value, names)]),
    shown(data.image?.url, "picture", data.image?.description),
    data.footer?.text && make("p.small.foot", {}, data.footer.text));
  if (data.color) element.style.borderLeftColor = `#${data.color.toString(16).padStart(6, "0")}`;
  return element;
}

const isPicture = (file) => /\.(png|gif|jpe?g|webp)$/i.test(file.name);
const isBook = (file) => file.name.endsWith(".html");
/** The book comes first, and pictures last. */
const rank = (file) => isPicture(file) - isBook(file);

function attachment(file) {
  if (isPicture(file)) return picture(address(file), file.alt || file.name);
  return make("p.file", {},
    isBook(file) && make("a.read", { href: address(file), target: "_blank" }, "Read"),
    make("a", { href: address(file), download: file.name }, file.name),
    make("span.small", {}, `${Math.ceil(file.size / 1024).toLocaleString("en")} KiB`));
}

function menu(data, press) {
  const element = make("details.menu", {}, make("summary", {}, data.placeholder || "Choose"));
  const send = (values) => {
    element.open = false;
    element.firstChild.focus();
    press(data.custom_id, values);
  };
  if (data.max_values > 1 || data.min_values === 0) {
    const [list, read] = choices(data);
    const onsubmit = (event) => {
      event.preventDefault();
      send(read());
    };
    element.append(make("form", { onsubmit }, list, make("button.primary", {}, "Done")));
  } else {
    element.append(make("div.choices", {}, data.options.map((option) =>
      button([option.label, option.description && make("small", {}, option.description)], () => send([option.value])))));
  }
  return element;
}

function control(data, press) {
  if (data.options) return menu(data, press);
  if (data.url) return link(data.url, data.label);
  const label = [data.emoji?.name, data.label].filter(Boolean).join(" ");
  return Object.assign(button(label, () => press(data.custom_id), STYLES[data.style]), { disabled: data.disabled });
}

function messageMenu(commands, run) {
  const dialog = make("dialog.actions", { ariaLabel: "Message menu", onclick: () => dialog.close() });
  dialog.append(...commands.map((name) => button(name, () => run(name), "primary")), button("Cancel"));
  popUp(dialog);
}

/** Return a message's element. `act` sends an action as the seat that is playing. */
export function drawMessage(message, { names, seat, menu: commands }, act) {
  const loose = new Set(message.files);
  const take = (url) => {
    const file = message.files.find((each) => url === `attachment://${each.name}`);
    loose.delete(file);
    return file;
  };
  const press = (control, values) => act({ kind: "press", message: message.id, control, values });
  const openMenu = () => messageMenu(commands, (command) => act({ kind: "menu", message: message.id, command }));
  const sent = new Date(Number(BigInt(message.id) >> 22n) + DISCORD_EPOCH);
  const element = make("article.message", { tabIndex: -1 },
    make("div.heading", {},
      make(message.author ? "b" : "b.bot", {}, message.author ? names[message.author] : "Space Between"),
      make("span.small", {}, message.command && `${names[message.asker]} used ${message.command}`),
      make("time.small", { title: sent.toLocaleString("en") }, sent.toLocaleTimeString("en", { timeStyle: "short" })),
      Object.assign(button("⋯", openMenu, "more"), { ariaLabel: "Message menu" })),
    message.private && make("p.small", {}, "Only you can see this · ",
      button("Dismiss", () => act({ kind: "dismiss", message: message.id }), "dismiss")),
    message.content && markdown(message.content, names),
    message.embeds.map((each) => embed(each, names, take)),
    [...loose].sort((a, b) => rank(a) - rank(b)).map(attachment),
    message.components.length && make("div.controls", {}, message.components.map((row) =>
      make("div.row", {}, row.components.map((each) => control(each, press))))));
  element.classList.toggle("private", message.private);
  element.classList.toggle("pinged", message.content.includes(`<@${seat}>`));
  return element;
}
