// Pins a city from another run's file.

import { button, html } from "#web/dom";
import type { City } from "../city";
import { decode } from "../decode";
import type { Store } from "../store";

/** The page's data is cut out as text, so nothing else in the file is parsed or run. */
function readCity(text: string): City {
  const data = /<script id="city"[^>]*>([^<]*)</.exec(text)?.[1] ?? text;
  return decode(JSON.parse(data));
}

export function comparison(store: Store): HTMLElement {
  const chooser = html("input", { type: "file", accept: ".html,.json", hidden: true });
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    if (!file) return;
    try {
      store.set({ pinned: readCity(await file.text()), selection: null, notice: null });
    } catch {
      store.set({ notice: `${file.name} holds no city. Choose a city.html or city.json that Cardo wrote.` });
    }
    chooser.value = "";
  });
  const stop = button({}, () => store.set({ pinned: null, selection: null }), "Stop comparing");
  store.watch(["pinned"], ({ pinned }) => {
    stop.hidden = !pinned;
  });
  return html(
    "div",
    { class: "actions" },
    button({}, () => chooser.click(), "Compare with a file…"),
    stop,
    chooser,
  );
}
