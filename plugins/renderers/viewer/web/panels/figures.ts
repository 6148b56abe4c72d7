// The city's measures, beside those of the pinned city if there is one.

import { html } from "#web/dom";
import { number, quantity, quantityParts } from "#web/format";
import { label, meaning, topics } from "#web/glossary";
import type { City } from "../city";
import type { Store } from "../store";
import { comparison } from "./comparison";
import { figure } from "./figure";

const headlines = ["population", "total_length", "floor_area_ratio", "gamma", "dead_ends", "bridges"];

function headline(city: City, name: string): HTMLElement {
  const { value, unit } = figure(city, name);
  const [amount, suffix] = quantityParts(value, unit);
  return html(
    "div",
    { title: meaning(name) },
    html("dt", {}, label(name)),
    html("dd", {}, amount, suffix !== "" && html("small", {}, ` ${suffix}`)),
  );
}

function change(from: number | null, to: number | null): string {
  if (!from || to === null || from === to) return "";
  const percent = (100 * (to - from)) / Math.abs(from);
  const size = Math.abs(percent);
  return `${percent > 0 ? "+" : "−"}${size < 10 ? size.toFixed(1) : number(Math.round(size))}%`;
}

function row(name: string, city: City, pinned: City | null): HTMLElement {
  const now = figure(city, name);
  const before = pinned && figure(pinned, name);
  return html(
    "tr",
    {},
    html("th", { scope: "row", title: meaning(name) }, label(name)),
    before && html("td", { class: "pinned" }, quantity(before.value, before.unit)),
    html("td", {}, quantity(now.value, now.unit)),
    before && html("td", { class: "change" }, change(before.value, now.value)),
  );
}

function table(names: string[], city: City, pinned: City | null): HTMLElement {
  const topicOf = (name: string) => topics.find(([, pattern]) => pattern.test(name));
  const columns = pinned ? ["Pinned", "Current", "Change"] : [];
  const bodies = topics.map((topic) => {
    const rows = names.filter((name) => topicOf(name) === topic).map((name) => row(name, city, pinned));
    const head = html(
      "tr",
      { class: "topic" },
      html("th", { scope: "rowgroup", colspan: pinned ? 1 : 2 }, html("h2", {}, topic[0])),
      ...columns.map((title) => html("th", { scope: "col", class: title.toLowerCase() }, title)),
    );
    return rows.length > 0 && html("tbody", {}, head, ...rows);
  });
  return html("table", { class: "measures" }, ...bodies);
}

export function figuresPanel(store: Store): HTMLElement[] {
  const body = html("div", { class: "stack" });
  store.watch(["city", "pinned"], ({ city, pinned }) => {
    const names = [...new Set([...city.measures, ...(pinned?.measures ?? [])].map((it) => it.name))];
    const leading = pinned ? [] : headlines.filter((name) => names.includes(name));
    body.replaceChildren(
      html("dl", { class: "headlines" }, ...leading.map((name) => headline(city, name))),
      names.length > 0
        ? table(names, city, pinned)
        : html("p", { class: "hint" }, "This city's config lists no measures."),
    );
  });
  return [body, comparison(store)];
}
