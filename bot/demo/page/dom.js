// Making elements. Strings always become text nodes: nothing on this page is ever parsed as HTML.

export const byId = (id) => document.getElementById(id);

/** Return an element. `tag` may carry classes, as in "p.note". Empty children are left out. */
export function make(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = Object.assign(document.createElement(name), properties);
  element.classList.add(...classes);
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

export const button = (label, onclick, style = "plain") => make(`button.${style}`, { type: "button", onclick }, label);

/** Show a dialog, and remove it when it closes. */
export function popUp(dialog) {
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Show a whole picture. A tap on it zooms in on that spot or out again, and a tap beside it closes it. */
function viewPicture(src, alt) {
  const image = make("img", { src, alt });
  const dialog = popUp(make("dialog.viewer", { ariaLabel: "Picture" }, button("Close"), image));
  dialog.onclick = ({ target, offsetX, offsetY }) => {
    if (target !== image) return dialog.close();
    const scale = image.naturalWidth / image.width;
    dialog.classList.toggle("zoomed");
    dialog.scrollTo(offsetX * scale - dialog.clientWidth / 2, offsetY * scale - dialog.clientHeight / 2);
  };
}

/** Return a picture that opens on a tap. */
export const picture = (src, alt, style = "picture") =>
  button(make("img", { src, alt, title: "Open this picture" }), () => viewPicture(src, alt), style);

const TO_A_MESSAGE = /^https:\/\/discord\.com\/channels\/\d+\/(\d+)\/(\d+)$/;

/** Return a link. The bot's links to its own messages stay on this page. */
export function link(href, ...label) {
  const [, channel, message] = TO_A_MESSAGE.exec(href) ?? [];
  return message
    ? make("a.jump", { href: `#${message}`, leadsTo: { channel, message } }, label)
    : make("a", { href, target: "_blank", rel: "noreferrer" }, label);
}

/** Fill a container unless it already shows this data, so that a redraw takes nobody's focus away. */
export function fill(container, data, children) {
  const shown = JSON.stringify(data);
  if (container.shown !== shown) container.replaceChildren(...children());
  container.shown = shown;
}

/** Show a sentence in an alert, or hide the alert. */
export function tell(alert, text = "") {
  alert.textContent = text;
  alert.hidden = !text;
}
