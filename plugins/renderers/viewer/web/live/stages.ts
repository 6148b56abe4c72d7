// For each stage, a choice of plugins, with their controls.
import { button, html } from "#web/dom";
import { words } from "#web/format";
import { controls, type Form, onChange, select } from "./controls";
import { fieldsOf, findPlugin, itemsOf } from "./draft";
import type { Fields, Setup, Stage } from "./server";

export function stageControls(setup: Setup, stage: Stage, draft: Fields, form: Form): HTMLElement[] {
  const uses = itemsOf(draft[stage.key]).map(fieldsOf);
  const title = words(stage.key);
  const offered = (own?: Fields) =>
    setup.plugins
      .filter(
        ({ kind, name }) =>
          kind === stage.key &&
          (stage.takes !== "each_once" || uses.every((use) => use === own || use.use !== name)),
      )
      .map(({ name }) => [name, name] as const);
  const replace = (index: number, name: string) => {
    uses.splice(index, 1, ...(name ? [{ use: name }] : []));
    draft[stage.key] = uses;
    form.changed();
    form.rebuilt(name ? `${stage.key}.${index}` : stage.key);
  };

  const card = (use: Fields, index: number) => {
    const key = `${stage.key}.${index}`;
    const plugin = findPlugin(setup, stage.key, use.use);
    return html(
      "div",
      { class: "plugin", role: "group", "aria-label": `${use.use}` },
      html(
        "header",
        {},
        onChange(select(key, `${title} ${index + 1}`, offered(use), `${use.use}`), (list) =>
          replace(index, list.value),
        ),
        button({ class: "plain", "aria-label": `Remove ${use.use}` }, () => replace(index, ""), "×"),
      ),
      html("p", { class: "hint" }, plugin?.summary ?? ""),
      form.slot(key),
      ...controls(plugin?.params ?? [], use, key, form),
    );
  };

  const more = stage.takes === "one" && uses.length > 0 ? [] : offered();
  const add = select(stage.key, `Add to ${title}`, [["", "Add…"], ...more], "");
  add.hidden = more.length === 0;
  return [...uses.map(card), onChange(add, () => replace(uses.length, add.value)), form.slot(stage.key)];
}
