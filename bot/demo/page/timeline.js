// The list of messages: redrawing those that changed, and keeping the right one in view.

import { byId, make } from "./dom.js";
import { drawMessage } from "./messages.js";

const [scroller, list, down] = ["scroller", "messages", "down"].map(byId);
const NEAR_THE_END = 40;
/** The share of the view that the last card's controls may cover, to stay in it. */
const MOST_PINNED = 0.3;

let drawn = new Map();
let place = "";
/** What to keep in view while pictures load and cards grow, until the reader scrolls. */
let follow = null;
let followedTo = 0;

const atTheEnd = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_THE_END;
const toTheEnd = () => { scroller.scrollTop = scroller.scrollHeight; };
/** Go to the end, unless that would hide where the new messages start. */
const toTheStartOf = (element) => () => { scroller.scrollTop = element.offsetTop; };

/** A card that still opens with the same line has grown. Any other has turned a page, and is read from its top. */
const opening = (element) => element?.querySelector(".text > *")?.textContent;

function keepUp() {
  follow?.();
  followedTo = scroller.scrollTop;
  offerTheWayDown();
}

/** While the last card is being read, pin its controls if they are few. Otherwise show that there is more below. */
function offerTheWayDown() {
  const last = list.lastElementChild;
  const controls = last?.querySelector(".controls");
  const beingRead = last?.offsetTop <= scroller.scrollTop + 1;
  const pinned = controls?.classList.toggle("pinned", beingRead && controls.offsetHeight <= MOST_PINNED * scroller.clientHeight);
  down.hidden = atTheEnd() || Boolean(pinned);
}

function startFollowing(how) {
  follow = how;
  keepUp();
}

const sizes = new ResizeObserver(keepUp);
sizes.observe(list);
sizes.observe(scroller);
scroller.onscroll = () => {
  if (atTheEnd()) follow ??= toTheEnd;
  else if (Math.abs(scroller.scrollTop - followedTo) > 1) follow = null;
  offerTheWayDown();
};
down.onclick = () => {
  const last = list.lastElementChild;
  startFollowing(scroller.scrollTop < last.offsetTop - 1 ? toTheStartOf(last) : toTheEnd);
};
list.addEventListener("toggle", ({ target: menu }) => {
  if (menu.open) startFollowing(() => menu.scrollIntoView({ block: "nearest" }));
}, { capture: true });

/** Bring a message into view, and return whether it is there. */
export function goTo(id) {
  const element = drawn.get(id)?.element;
  if (!element) return false;
  startFollowing(toTheStartOf(element));
  element.focus({ preventScroll: true });
  element.animate({ backgroundColor: "#4a3517", offset: 0 }, 1500);
  return true;
}

/** Show a view's messages. `action` is what this tab has just done, if anything. */
export function showMessages(view, act, action) {
  const moved = place !== `${view.seat} ${view.channel}`;
  const before = moved ? new Map() : drawn;
  const hadFocus = list.contains(document.activeElement);
  place = `${view.seat} ${view.channel}`;
  list.lang = view.language;
  drawn = new Map(view.messages.map((message) => {
    const [data, old] = [JSON.stringify(message), before.get(message.id)];
    return [message.id, old?.data === data ? old : { data, element: drawMessage(message, view, act) }];
  }));
  const elements = [...drawn.values()].map((each) => each.element);
  const kept = new Set(elements);
  for (const child of [...list.children]) if (!kept.has(child)) child.remove();
  let next = list.firstChild;
  for (const element of elements) {
    if (element === next) next = next.nextSibling;
    else list.insertBefore(element, next);
  }
  if (!elements.length) list.append(make("p.empty", {}, "Nothing has been said here yet."));

  const last = view.messages.at(-1);
  const pressed = drawn.get(action?.message)?.element;
  const untouched = view.messages.at(-2)?.id === view.storyBegins;
  if (moved) follow = untouched ? toTheStartOf(elements.at(-2)) : toTheEnd;
  else if (last && !before.has(last.id) && (action || follow)) follow = toTheStartOf(elements.at(-1));
  else if (pressed && opening(pressed) !== opening(before.get(action.message)?.element)) follow = toTheStartOf(pressed);
  else if (pressed) follow = () => pressed.lastChild.scrollIntoView({ block: "nearest" });
  else if (follow && last && before.get(last.id) !== drawn.get(last.id)) follow = toTheEnd;
  if (hadFocus && !list.contains(document.activeElement)) (pressed ?? elements.at(-1))?.focus({ preventScroll: true });
  keepUp();
}
