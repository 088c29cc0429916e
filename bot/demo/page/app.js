// The page: who is playing and where, and what happens when they act.

import { ask, uploads, watch } from "./api.js";
import { startComposer, write } from "./composer.js";
import { button, byId, fill, make, picture, tell } from "./dom.js";
import { CHECKBOX, CHECKBOXES, TEXT, openForm } from "./forms.js";
import { goTo, showMessages } from "./timeline.js";

const wide = matchMedia("(min-width: 900px)");

// Each tab has its own seat. A new tab takes the one last used.
let place = JSON.parse(sessionStorage.place ?? localStorage.place ?? '{"seat": "", "channel": ""}');
let view;
let acting = 0;
let missedAChange = false;
let looks = 0;
let mapLooks = 0;

async function refresh(action) {
  const look = ++looks;
  missedAChange = false;
  const seen = await ask("view", place).catch(() => null);
  if (!seen || look !== looks) return;
  view = { ...seen, names: Object.fromEntries([...seen.seats, ...seen.channels].map(({ id, name }) => [id, name])) };
  place = { seat: view.seat, channel: view.channel };
  sessionStorage.place = localStorage.place = JSON.stringify(place);
  showHeader();
  fill(byId("shortcuts"), view.shortcuts, () => Object.entries(view.shortcuts).map(([label, text], nth) =>
    Object.assign(button(label, () => act({ kind: "send", text }), nth ? "plain" : "primary"), { title: text })));
  showMessages(view, act, action);
  showMap();
}

function showHeader() {
  fill(byId("seat"), view.seats, () => view.seats.map(({ id, name, plays }) =>
    make("option", { value: id }, [name, ...plays].join(" · "))));
  byId("seat").value = view.seat;
  const tabs = byId("channels");
  fill(tabs, view.channels, () => [
    ...view.channels.map((each) => Object.assign(
      button(`${each.thread ? "↳ " : ""}${each.name}${each.private ? " (private)" : ""}`, () => visit(each.id)),
      { value: each.id })),
    button("+ Thread", startThread),
  ]);
  for (const tab of tabs.children) tab.ariaCurrent = tab.value === view.channel;
}

async function showMap() {
  if (!wide.matches) return;
  const look = ++mapLooks;
  const maps = await ask("map", place).catch(() => null);
  if (!maps || look !== mapLooks) return;
  fill(byId("maps"), maps, () => (maps.length
    ? maps.map(({ src, alt }) => picture(src, alt))
    : [make("p.empty", {}, "There is no map here yet.")]));
}

/** Do an action, and show what came of it. Throws if it was not done. */
async function perform(action, about = action) {
  document.body.ariaBusy = ++acting > 0;
  try {
    const sent = { ...place, ...action };
    const answer = await ask("do", sent);
    if (answer.channel) place.channel = answer.channel;
    if (answer.form) showForm(answer.form, sent, about);
    return answer;
  } finally {
    await refresh(about);
    document.body.ariaBusy = --acting > 0;
    if (missedAChange) refresh();
  }
}

/** Run a task, and return whether it worked. If not, say why above the message box. */
async function attempt(task) {
  tell(byId("problem"));
  try {
    await task();
    return true;
  } catch (error) {
    tell(byId("problem"), error.message);
    return false;
  }
}

/** Act on a tap. A second tap while the first is on its way is a slip. */
const act = (action) => acting || attempt(() => perform(action));

function showForm(form, opener, about) {
  openForm(form, view, async (values) => {
    const submit = (id) => perform({ ...opener, kind: "submit", form: id, values }, about);
    if (!(await submit(form.custom_id)).expired) return;
    // The demo has restarted since. Ask for the form again, and give it the same answers if it is the same form.
    const again = opener.kind === "submit" ? {} : await ask("do", opener);
    if (JSON.stringify(again.form?.components) !== JSON.stringify(form.components)) {
      throw new Error("The demo has restarted, and this form is out of date. Copy what you wrote, and open it again.");
    }
    await submit(again.form.custom_id);
  });
}

function startThread() {
  const others = view.seats.slice(0, -1).filter(({ id }) => id !== view.seat);
  const components = [
    { type: TEXT, custom_id: "name", label: "Name", max_length: 100 },
    { type: CHECKBOX, custom_id: "private", label: "Private", description: "For you, the GM and whoever you invite" },
    {
      type: CHECKBOXES, custom_id: "invited", label: "Invite", required: false, min_values: 0,
      options: others.map(({ id, name }) => ({ value: id, label: name })),
    },
  ];
  openForm({ title: "Start a thread", components }, view, (values) => perform({ kind: "thread", ...values }));
}

async function visit(channel) {
  place.channel = channel;
  await attempt(() => Promise.all([refresh(), perform({ kind: "visit" })]));
  byId("channels").querySelector("[aria-current=true]").scrollIntoView({ inline: "nearest" });
}

async function jumpTo({ channel, message }) {
  if (!view.channels.some(({ id }) => id === channel)) throw new Error("That is in a channel which this seat cannot see.");
  if (channel !== view.channel) await visit(channel);
  if (!goTo(message)) throw new Error("That message is gone. /pending brings back what is still open.");
}

byId("seat").onchange = ({ target }) => {
  place.seat = target.value;
  attempt(refresh);
};
document.addEventListener("click", (event) => {
  const jump = event.target.closest(".jump");
  if (event.target.matches("#messages .command")) write(`${event.target.textContent} `);
  if (!jump) return;
  event.preventDefault();
  jump.closest("dialog")?.close();
  attempt(() => jumpTo(jump.leadsTo));
});
wide.onchange = showMap;

startComposer({
  suggest: (typed) => ask("suggest", { ...place, ...typed }),
  send: (typed, files) => attempt(async () =>
    perform({ kind: "send", ...typed, files: files.length ? await uploads(files, view.mostUpload) : [] })),
});
watch({
  async found() {
    byId("offline").hidden = true;
    await refresh();
    if (view?.messages.length === 0) visit(view.channel); // After --fresh, an example has to be set up again.
  },
  changed() {
    if (acting) missedAChange = true; // An action ends with a refresh of its own.
    else refresh();
  },
  lost() {
    byId("offline").hidden = false;
  },
});
