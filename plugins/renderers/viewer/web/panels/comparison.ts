// Pins a city from another run's file.

import { button, html } from "#web/dom";
import { cityFrom, type ShownCity } from "../source";
import type { Store } from "../store";

/** The page's data is cut out as text, so nothing else in the file is parsed or run. */
async function readCity(file: File): Promise<ShownCity> {
  const text = await file.text();
  const data = /<script id="city"[^>]*>([^<]*)</.exec(text)?.[1] ?? text;
  return cityFrom({ document: JSON.parse(data), file: file.name });
}

export function comparison(store: Store, pin: (city: ShownCity | null) => void): HTMLElement {
  const chooser = html("input", { type: "file", accept: ".html,.json", hidden: true });
  const problem = html("p", { class: "problem", role: "alert", hidden: true });
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    if (!file) return;
    try {
      pin(await readCity(file));
      document.querySelector(".stage")?.scrollIntoView({ block: "nearest" });
    } catch {
      problem.textContent = `${file.name} holds no city. Choose a city.html or city.json that Cardo wrote.`;
      problem.hidden = false;
      actions.scrollIntoView({ block: "nearest" });
    }
    chooser.value = "";
  });
  const stop = button({}, () => pin(null), "Stop comparing");
  store.watch(["pinned"], ({ pinned }) => {
    stop.hidden = !pinned;
    problem.hidden = true;
  });
  const choose = button({}, () => chooser.click(), "Compare with a file…");
  const actions = html("div", { class: "actions" }, choose, stop, chooser, problem);
  return actions;
}
