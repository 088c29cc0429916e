// Forms, as Discord describes them.

import { uploads } from "./api.js";
import { button, make, popUp, tell } from "./dom.js";
import { markdown } from "./markdown.js";

export const [ROW, SELECT, TEXT, WORDS, LABEL, FILE, RADIOS, CHECKBOXES, CHECKBOX] = [1, 3, 4, 10, 18, 19, 21, 22, 23];
const PARAGRAPH = 2;

/** Return a list of options to tick, and a function that reads their values. */
export function choices({ custom_id: name, options, required, min_values: least = 1, max_values: most = 1 }) {
  const type = most === 1 && least === 1 && required !== false ? "radio" : "checkbox";
  const boxes = options.map(({ value, default: checked }) => make("input", { type, name, value, checked }));
  const read = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const wanted = least === most ? `Choose ${most}.` : least ? `Choose ${least} to ${most}.` : `Choose up to ${most}.`;
  const check = (event) => {
    if (most === 1 && event) for (const box of boxes) box.checked &&= box === event.target;
    const count = read().length;
    boxes[0].setCustomValidity((count >= least && count <= most) || (!count && required === false) ? "" : wanted);
  };
  check();
  const list = make("div.choices", { onchange: check }, most > 1 && make("p.small", {}, wanted), options.map((option, nth) =>
    make("label", {}, boxes[nth], make("span", {}, option.label, option.description && make("small", {}, option.description)))));
  return [list, read];
}

function input(data, view) {
  const required = data.required ?? true;
  switch (data.type) {
    case TEXT: {
      const box = data.style === PARAGRAPH ? make("textarea", { rows: 4 }) : make("input");
      Object.assign(box, { required, value: data.value ?? "", placeholder: data.placeholder ?? "" });
      // `maxLength` would cut a paste short without a word.
      box.oninput = () => {
        const over = [...box.value].length - (data.max_length ?? Infinity);
        box.setCustomValidity(over > 0 ? `This takes ${data.max_length} characters, and has ${over} too many.` : "");
      };
      return [box, () => box.value];
    }
    case FILE: {
      const box = make("input", { type: "file", required, multiple: data.max_values > 1 });
      return [box, () => uploads([...box.files], view.mostUpload)];
    }
    case CHECKBOX: {
      const box = make("input", { type: "checkbox", checked: data.default });
      return [box, () => box.checked];
    }
    case RADIOS: {
      const [list, read] = choices(data);
      return [list, () => read()[0]];
    }
    case CHECKBOXES:
      return choices({ max_values: data.options.length, ...data });
    case SELECT:
      return choices(data);
    default:
      return [make("p.small", {}, "The demo cannot show this kind of field."), () => undefined];
  }
}

function field(data, view, readers) {
  if (data.type === ROW) return data.components.map((each) => field(each, view, readers));
  if (data.type === WORDS) return markdown(data.content, view.names);
  const inner = data.component ?? data;
  const [element, read] = input(inner, view);
  readers.push(async () => [inner.custom_id, await read()]);
  const title = [data.label, inner.required === false && make("span.small", {}, " optional")];
  const note = data.description && make("small", {}, data.description);
  return inner.options
    ? make("fieldset.field", {}, make("legend", {}, title), note, element)
    : make("label.field", {}, make("span", {}, title), note, element);
}

/** Open a form. If `submit` throws, the form stays open with all that was written in it. */
export function openForm(form, view, submit) {
  const readers = [];
  const problem = make("p.problem", { role: "alert", hidden: true });
  const send = make("button.primary", {}, "Submit");
  const onsubmit = async (event) => {
    event.preventDefault();
    send.disabled = true;
    try {
      await submit(Object.fromEntries(await Promise.all(readers.map((read) => read()))));
      dialog.close();
    } catch (error) {
      tell(problem, error.message);
      problem.scrollIntoView({ block: "nearest" });
      send.disabled = false;
    }
  };
  const dialog = popUp(make("dialog.form", { ariaLabel: form.title }, make("form", { onsubmit },
    make("h2", {}, form.title),
    make("div.fields", {}, form.components.map((each) => field(each, view, readers))),
    problem,
    make("div.row", {}, button("Cancel", () => dialog.close()), send))));
}
