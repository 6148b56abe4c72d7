// Puts the page together.
import type { City } from "./city";
import { download, html } from "./dom";
import { readLink } from "./link";
import { Stage } from "./stage";
import { Store } from "./store";

/** What `cardo serve`'s controls may do with the page. */
export interface App {
  city(): City;
  /** Replaces the current city. The camera stays, unless the map has another size. */
  showCity(city: City): void;
  /** Adds a tab to the side panel, first and open, and gives its empty body, which scrolls. */
  addPanel(title: string): HTMLElement;
  /** Shows a city beside the current one, and its measures beside the current ones. Null takes it away. */
  pin(city: City | null): void;
  pinned(): City | null;
  /** Shows a bar over the map while a city grows. */
  setBusy(busy: boolean): void;
  /** Saves what is in view as NAME.png. */
  downloadPicture(): Promise<void>;
}

export function createApp(city: City): App {
  const store = new Store({
    city,
    pinned: null,
    mode: "plan",
    camera: { x: 0, y: 0, pixel: city.map.height / innerHeight },
    growth: 1,
    playing: false,
    duration: 20,
    pace: 1,
    hour: 16,
    extrusion: 0.5,
    layers: {
      water: true,
      relief: true,
      density: false,
      zoning: false,
      roads: true,
      junctions: false,
      lots: true,
      buildings: true,
    },
    selection: null,
    selectedIn: "city",
    notice: null,
  });
  const stage = new Stage(store);
  const side = html("aside", { class: "side" });
  const main = html("main", { class: "stage" }, stage.element);
  document.body.append(side, main);
  store.set(readLink(store.state));
  addEventListener("hashchange", () => store.set(readLink(store.state)));
  stage.start();
  return {
    city: () => store.state.city,
    showCity: (next) => store.set({ city: next, selection: null }),
    addPanel: (title) => side.appendChild(html("section", { class: "panel", "aria-label": title })),
    pin: (pinned) => store.set({ pinned, selection: null }),
    pinned: () => store.state.pinned,
    setBusy: (busy) => main.setAttribute("aria-busy", String(busy)),
    downloadPicture: async () => download(`${store.state.city.name}.png`, await stage.picture()),
  };
}
