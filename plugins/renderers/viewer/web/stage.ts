// The part of the page that shows the city, and the pinned one beside it.

import { html, toPng } from "#web/dom";
import type { City } from "./city";
import type { Size } from "./framing";
import { mountPlan } from "./plan";
import { mountScene } from "./scene";
import type { Mode, State, Store } from "./store";
import type { Camera, Mount, View } from "./view";

const mounts: Record<Mode, Mount> = { plan: mountPlan, "3d": mountScene };

class Pane {
  readonly element: HTMLElement;
  view: View | null = null;
  private readonly host = html("div", { class: "view" });
  private mode: Mode | null = null;
  private city: City | null = null;
  private camera: Camera | null = null;

  constructor(
    private readonly store: Store,
    private readonly role: "city" | "pinned",
    title: string,
  ) {
    const caption = html("p", { class: "caption" });
    this.element = html("div", { class: `pane ${role}` }, this.host, caption);
    store.watch(["city", "pinned"], (state) => {
      const city = state[role];
      this.element.hidden = !city;
      caption.hidden = !state.pinned;
      if (city) caption.replaceChildren(html("b", {}, title), ` ${city.name}, seed ${city.seed}`);
    });
  }

  follow(state: State): void {
    const city = state[this.role];
    const mode = city && state.mode;
    if (mode !== this.mode) this.mount(mode);
    if (!city || !this.view) return;
    this.view.update(state.selectedIn === this.role ? state : { ...state, selection: null });
    if (city !== this.city) this.view.show(city);
    if (state.camera !== this.camera) this.view.setCamera(state.camera);
    this.city = city;
    this.camera = state.camera;
  }

  private mount(mode: Mode | null): void {
    this.view?.dispose();
    this.view = this.mode = this.city = this.camera = null;
    if (!mode) return;
    this.view = mounts[mode](this.host, {
      moved: (camera) => {
        this.camera = { ...this.store.state.camera, ...camera };
        this.store.set({ camera: this.camera });
      },
      picked: (selection) => this.store.set({ selection, selectedIn: this.role }),
    });
    this.mode = mode;
  }
}

export class Stage {
  readonly element = html("div", { class: "panes" });
  private readonly current: Pane;
  private readonly panes: Pane[];

  constructor(private readonly store: Store) {
    this.current = new Pane(store, "city", "Current");
    this.panes = [new Pane(store, "pinned", "Pinned"), this.current];
    this.element.append(...this.panes.map((pane) => pane.element));
  }

  /** Views need a size, so this waits until the element is in the page. */
  start(): void {
    const keys = [
      "city",
      "pinned",
      "mode",
      "camera",
      "growth",
      "layers",
      "pace",
      "hour",
      "extrusion",
      "selection",
    ] as const;
    this.store.watch(keys, (state) => {
      try {
        for (const pane of this.panes) pane.follow(state);
      } catch (error) {
        if (state.mode === "plan") throw error;
        this.store.set({ mode: "plan", notice: error instanceof Error ? error.message : String(error) });
      }
    });
  }

  /** Of the current city's pane, in CSS pixels. */
  size(): Size {
    const { clientWidth, clientHeight } = this.current.element;
    return { width: Math.max(1, clientWidth), height: Math.max(1, clientHeight) };
  }

  /** Both cities side by side, if one is pinned. */
  async picture(): Promise<Blob> {
    const pngs = await Promise.all(this.panes.flatMap((pane) => pane.view?.picture() ?? []));
    const pictures = await Promise.all(pngs.map((png) => createImageBitmap(png)));
    const canvas = html("canvas", {
      width: pictures.reduce((sum, picture) => sum + picture.width, 0),
      height: Math.max(...pictures.map((picture) => picture.height)),
    });
    let left = 0;
    for (const picture of pictures) {
      canvas.getContext("2d")?.drawImage(picture, left, 0);
      left += picture.width;
    }
    return toPng(canvas);
  }
}
