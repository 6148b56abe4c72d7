// All the controls of one config, in a section for each stage.
import { button, html } from "#web/dom";
import { words } from "#web/format";
import { controls, type Form } from "./controls";
import { draftOf, fieldsOf, itemsOf, normalised, valueAt } from "./draft";
import type { Config, Fields, Param, Problem, Setup, Value } from "./server";
import { stageControls } from "./stages";

const seed: Param = { name: "seed", type: "text", default: "1", help: "The same seed gives the same city." };

export class Editor implements Form {
  readonly element = html("div");
  readonly draft: Fields;
  readonly files: readonly string[];
  private readonly slots = new Map<string, HTMLElement>();
  private readonly followers = new Map<string, (value: Value) => void>();
  private readonly open = new Set(["roads"]);

  constructor(
    private readonly setup: Setup,
    config: Config,
    readonly changed: () => void,
  ) {
    this.draft = draftOf(setup, config);
    this.files = config.files;
    this.build();
    this.show(config.resolved);
  }

  slot(key: string): HTMLElement {
    const element = html("p", { class: "problem", id: `${key}.problem`, role: "alert" });
    this.slots.set(key, element);
    return element;
  }

  follow(key: string, show: (value: Value) => void): void {
    this.followers.set(key, show);
  }

  rebuilt(focus: string): void {
    this.build();
    document.getElementById(focus)?.focus();
  }

  /** The values that a city was grown with. */
  show(resolved: Fields): void {
    const config = normalised(this.setup, resolved);
    for (const [key, show] of this.followers) show(valueAt(config, key) ?? "");
  }

  /** Puts each beside its control, in place of the last ones. Returns those that belong to none. */
  blame(problems: readonly Problem[]): Problem[] {
    for (const [key, slot] of this.slots) {
      slot.replaceChildren();
      document.getElementById(key)?.removeAttribute("aria-invalid");
    }
    return problems.filter(({ key, message }) => {
      const owner = [...this.slots.keys()]
        .filter((it) => `${key}.`.startsWith(`${it}.`))
        .sort()
        .pop();
      const slot = this.slots.get(owner ?? "");
      if (owner === undefined || !slot) return true;
      slot.append(html("span", {}, message));
      slot.closest("details")?.toggleAttribute("open", true);
      document.getElementById(owner)?.setAttribute("aria-invalid", "true");
      document.getElementById(owner)?.setAttribute("aria-describedby", slot.id);
      return false;
    });
  }

  private section(key: string, note: string, help: string, content: HTMLElement[]): HTMLElement {
    const heading = html("summary", { title: help }, html("h2", {}, words(key)), html("span", {}, note));
    const element = html("details", { open: this.open.has(key) }, heading, ...content);
    element.addEventListener("toggle", () => this.open[element.open ? "add" : "delete"](key));
    return element;
  }

  private build(): void {
    const { draft, setup } = this;
    this.slots.clear();
    this.followers.clear();
    const reseed = () => {
      draft.seed = `${Math.floor(Math.random() * 1e6)}`;
      this.changed();
      this.rebuilt("reseed");
    };
    // The files that the config writes are left as they are.
    const stages = setup.stages.filter(({ key }) => key !== "renderers");
    const names = (key: string) =>
      itemsOf(draft[key])
        .map((use) => fieldsOf(use).use)
        .join(", ") || "none";
    this.element.replaceChildren(
      html(
        "div",
        { class: "seed" },
        ...controls([seed], draft, "", this),
        button({ id: "reseed" }, reseed, "New seed"),
      ),
      this.section("map", "", "The size of the map.", controls(setup.map, fieldsOf(draft.map), "map", this)),
      ...stages.map((it) =>
        this.section(it.key, names(it.key), it.help, stageControls(setup, it, draft, this)),
      ),
    );
  }
}
