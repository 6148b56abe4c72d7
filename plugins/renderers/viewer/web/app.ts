// Puts the page together.

import { download, html } from "#web/dom";
import type { City } from "./city";
import { inspector } from "./controls/inspector";
import { legend, scaleBar } from "./controls/legend";
import { masthead } from "./controls/masthead";
import { playback } from "./controls/playback";
import { Tabs } from "./controls/tabs";
import { cameraButtons, layerSwitches, notice, viewSwitch } from "./controls/toolbar";
import { opening } from "./framing";
import { followLink } from "./link";
import { chartsPanel } from "./panels/charts";
import { checksPanel } from "./panels/checks";
import { figuresPanel } from "./panels/figures";
import { sciencePanel } from "./panels/science";
import { Stage } from "./stage";
import { type State, Store } from "./store";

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
  /** Calls `react` now, and whenever a city is pinned or taken away. */
  watchPinned(react: (pinned: City | null) => void): void;
  /** Shows a bar over the map while a city grows. */
  setBusy(busy: boolean): void;
  /** Saves what is in view as NAME.png. */
  downloadPicture(): Promise<void>;
}

function firstState(city: City): State {
  return {
    city,
    pinned: null,
    mode: "plan",
    camera: { x: 0, y: 0, pixel: 1 },
    growth: 1,
    playing: false,
    duration: 20,
    pace: matchMedia("(prefers-reduced-motion)").matches ? 0 : 1,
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
  };
}

/** All that floats over the map. */
function overlay(store: Store, stage: Stage, savePicture: () => void): HTMLElement {
  const roomy = matchMedia("(min-width: 1100px) and (min-height: 760px)").matches;
  const planKeys = html("div", { class: "plan-keys" }, scaleBar(store), legend(store, roomy));
  store.watch(["mode"], ({ mode }) => {
    planKeys.hidden = mode !== "plan";
  });
  return html(
    "div",
    { class: "overlay" },
    html("div", { class: "left" }, viewSwitch(store), notice(store), inspector(store)),
    html(
      "div",
      { class: "right" },
      layerSwitches(store),
      cameraButtons(store, () => stage.size(), savePicture),
    ),
    planKeys,
    playback(store),
  );
}

export function createApp(city: City): App {
  const store = new Store(firstState(city));
  const stage = new Stage(store);
  const downloadPicture = async () => download(`${store.state.city.name}.png`, await stage.picture());
  const main = html("main", { class: "stage" }, stage.element, overlay(store, stage, downloadPicture));
  const tabs = new Tabs();
  tabs.prepend("Science", ...sciencePanel());
  const checks = tabs.prepend("Checks", checksPanel(store));
  tabs.prepend("Charts", ...chartsPanel(store));
  tabs.prepend("Figures", ...figuresPanel(store));
  const showChecks = () => {
    tabs.open(checks);
    checks.handle.focus();
  };
  document.body.append(masthead(store, showChecks), main, tabs.element);
  store.set({ camera: opening(city, stage.size()) });
  followLink(store);
  stage.start();
  return {
    city: () => store.state.city,
    showCity(next) {
      const {
        camera,
        city: { map },
      } = store.state;
      const sameMap = map.width === next.map.width && map.height === next.map.height;
      store.set({
        city: next,
        selection: null,
        camera: sameMap ? camera : { ...camera, ...opening(next, stage.size()) },
      });
    },
    addPanel: (title) => tabs.prepend(title).panel,
    pin: (pinned) => store.set({ pinned, selection: null }),
    pinned: () => store.state.pinned,
    watchPinned: (react) => store.watch(["pinned"], ({ pinned }) => react(pinned)),
    setBusy: (busy) => main.setAttribute("aria-busy", String(busy)),
    downloadPicture,
  };
}
