// Whose data the cities in view were made from.
import { html } from "#web/dom";
import { citiesOf, type Store } from "../store";

export function credits(store: Store): HTMLElement {
  const line = html("p", { class: "credits" });
  store.watch(["city", "pinned"], (state) => {
    const all = new Set(citiesOf(state).flatMap(([, city]) => city.credits));
    line.textContent = [...all].join(" · ");
    line.hidden = all.size === 0;
  });
  return line;
}
