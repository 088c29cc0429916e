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

/** Return a picture that opens at full size. */
export function picture(src, alt, style = "picture") {
  const open = () => {
    const dialog = make("dialog.viewer", { ariaLabel: "Picture", onclick: () => dialog.close() });
    dialog.append(button("Close"), make("img", { src, alt }));
    popUp(dialog);
  };
  return button(make("img", { src, alt, title: "Open at full size" }), open, style);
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
