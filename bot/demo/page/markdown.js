// Discord's Markdown, which is not CommonMark: every line break counts, and it has small print, mentions and times.

import { byId, link, make } from "./dom.js";

const TIMES = {
  t: { timeStyle: "short" }, T: { timeStyle: "medium" }, d: { dateStyle: "short" }, D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" }, F: { dateStyle: "full", timeStyle: "short" },
};
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];

function time(seconds, style = "f") {
  const { lang } = byId("messages");
  if (style !== "R") return new Date(seconds * 1000).toLocaleString(lang, TIMES[style]);
  const ahead = seconds - Date.now() / 1000;
  const [unit, size] = UNITS.find(([, size]) => Math.abs(ahead) >= size) ?? UNITS.at(-1);
  return new Intl.RelativeTimeFormat(lang).format(Math.round(ahead / size), unit);
}

const command = (line) => make("button.command", { type: "button", title: "Put this in the message box" }, line);
const wrapped = (tag) => ([, inner], names) => make(tag, {}, inline(inner, names));

const SPANS = [
  [/\\([^\p{L}\p{N}\s])/uy, ([, sign]) => sign],
  [/`([^`]+)`/y, ([, code]) => (code.startsWith("/") ? command(code) : make("code", {}, code))],
  [/<(\/[\w -]+):\d+>/y, ([, name]) => command(name)],
  [/<([@#])!?(\d+)>/y, ([, sign, id], names) => make("span.mention", {}, sign + (names[id] ?? "unknown"))],
  [/<t:(-?\d{1,12})(?::(\w))?>/y, ([, seconds, style]) => make("time", {}, time(seconds, style))],
  [/\[((?:\\.|[^\\[\]])+)\]\(<?(https?:\/\/[^\s)>]+)>?\)/y, ([, label, href], names) => link(href, inline(label, names))],
  [/https?:\/\/[^\s<>]*[^\s<>.,:;)]/y, ([href]) => link(href, href)],
  [/\*\*((?:\\.|[^\\])+?)\*\*(?!\*)/y, wrapped("strong")],
  [/__((?:\\.|[^\\])+?)__(?!_)/y, wrapped("u")],
  [/\*(?=\S)((?:\\.|\*\*|[^\\*])+?)(?<=\S)\*(?!\*)/y, wrapped("em")],
  [/\b_((?:\\.|[^\\_])+?)_\b/y, wrapped("em")],
  [/~~((?:\\.|[^\\])+?)~~/y, wrapped("s")],
  [/\|\|((?:\\.|[^\\])+?)\|\|/y, ([, inner], names) => make("span.spoiler", { tabIndex: 0 }, inline(inner, names))],
];

function inline(text, names) {
  const nodes = [];
  let plainFrom = 0;
  for (let at = 0; at < text.length; at++) {
    for (const [pattern, draw] of SPANS) {
      pattern.lastIndex = at;
      const found = pattern.exec(text);
      if (!found) continue;
      nodes.push(text.slice(plainFrom, at), draw(found, names));
      plainFrom = at + found[0].length;
      at = plainFrom - 1;
      break;
    }
  }
  return [...nodes, text.slice(plainFrom)];
}

function block(line, names) {
  const [, indent, mark, rest] = /^( *)(-#|#{1,3}|>|[-*]|\d{1,2}\.)(?: (.*)|(?<=>)$)/s.exec(line) ?? [];
  if (!mark) return line.trim() ? make("p", {}, inline(line, names)) : make("p.gap");
  if (mark === ">") return make("blockquote", {}, block(rest ?? "", names));
  if (mark === "-#") return make("p.small", {}, inline(rest, names));
  if (mark[0] === "#") return make("h4", {}, inline(rest, names));
  const bullet = make("span", {}, mark.endsWith(".") ? mark : "•");
  return make(indent ? "p.item.inner" : "p.item", {}, bullet, make("span", {}, inline(rest, names)));
}

/** Return text as elements. `names` has the users and channels that it may mention, by id. */
export function markdown(text, names) {
  const parts = text.split(/\n?```(?:\w*\n)?(.+?)```\n?/s);
  const blocks = (part) => (part ? part.split("\n").map((line) => block(line, names)) : []);
  return make("div.text", {}, parts.map((part, nth) => (nth % 2 ? make("pre", {}, part) : blocks(part))));
}
