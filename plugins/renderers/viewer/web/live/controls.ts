// A control for each type of parameter, made from its declaration alone.
import { button, html } from "#web/dom";
import { words } from "#web/format";
import { fieldsOf, itemsOf } from "./draft";
import type { Fields, Param, Value } from "./server";

/** What the controls need of their panel. */
export interface Form {
  readonly files: readonly string[];
  /** The element where mistakes in the value at `key` are shown. */
  slot(key: string): HTMLElement;
  /** `show` is given the value at `key` in each city that grows. */
  follow(key: string, show: (value: Value) => void): void;
  changed(): void;
  /** Controls have come or gone. The one for `focus` gets the keyboard. */
  rebuilt(focus: string): void;
}

interface Binding {
  readonly param: Param;
  readonly key: string;
  readonly form: Form;
  /** The draft's value, or the default. */
  get(): Value;
  set(value: Value | undefined): void;
}

export function onChange<Input extends HTMLElement>(input: Input, react: (input: Input) => void): Input {
  input.addEventListener("change", () => react(input));
  return input;
}

export function select(
  key: string,
  label: string,
  options: readonly (readonly [string, string])[],
  value: string,
) {
  const items = options.map(([name, text]) => html("option", { value: name, selected: name === value }, text));
  return html("select", { id: key, "aria-label": label }, ...items);
}

function textBox(key: string, value: Value): HTMLInputElement {
  return html("input", { id: key, type: "text", value: `${value}`, spellcheck: "false", autocomplete: "off" });
}

/** The slider spans the typical range, and the box takes any value. An empty box means the default. */
function numberControl({ param, key, form, get, set }: Binding): HTMLElement[] {
  const [low, high] = param.typical ?? [0, 1];
  const fine = 10 ** Math.floor(Math.log10((high - low) / 40));
  const step = param.type === "integer" ? Math.max(1, fine) : fine;
  const tidy = (value: number) => `${Number(value.toPrecision(6))}`;
  const box = textBox(key, param.auto && get() === "auto" ? "" : get());
  const slider = html("input", { type: "range", step: tidy(step), "aria-label": words(param.name) });
  const place = (value: Value) => {
    const number = Number(value);
    if (value === "" || !Number.isFinite(number)) return;
    slider.min = tidy(Math.min(Math.ceil(low / step - 1e-6), Math.floor(number / step + 1e-6)) * step);
    slider.max = tidy(Math.max(high, number));
    slider.value = `${number}`;
  };
  place(param.auto && box.value === "" ? `${low}` : get());
  form.follow(key, (value) => {
    place(value);
    if (param.auto) box.placeholder = `auto ${Number(Number(value).toPrecision(3))}`;
  });
  slider.addEventListener("input", () => {
    box.value = slider.value;
  });
  onChange(slider, () => set(slider.value));
  onChange(box, () => {
    set(box.value.trim() || undefined);
    if (!box.value.trim() && !param.auto) box.value = `${get()}`;
  });
  return [box, slider];
}

function pointControl({ param, key, get, set }: Binding): HTMLElement[] {
  const boxes = itemsOf(get()).map((value, i) => textBox(i === 0 ? key : `${key}.y`, value));
  boxes.forEach((box, i) => {
    box.ariaLabel = `${words(param.name)}, ${i === 0 ? "east" : "north"}`;
    onChange(box, () => set(boxes.map((each) => each.value.trim())));
  });
  return [html("span", { class: "pair" }, ...boxes)];
}

function recordsControl({ param, key, form, get, set }: Binding): HTMLElement[] {
  const records = itemsOf(get());
  const replace = (next: Value[]) => {
    set(next);
    form.rebuilt(key);
  };
  const card = (record: Value, i: number) => {
    const title = `${words(param.name)} ${i + 1}`;
    const remove = () => replace(records.filter((other) => other !== record));
    return html(
      "div",
      { class: "record", role: "group", "aria-label": title },
      html("header", {}, title, button({ class: "plain", "aria-label": `Remove ${title}` }, remove, "×")),
      ...controls(param.fields ?? [], fieldsOf(record), `${key}.${i}`, form),
    );
  };
  const add = button(
    { id: key, "aria-label": `Add to ${words(param.name)}` },
    () => replace([...records, {}]),
    "Add",
  );
  return [add, ...records.map(card)];
}

const makers: Record<Param["type"], (binding: Binding) => HTMLElement[]> = {
  number: numberControl,
  integer: numberControl,
  point: pointControl,
  records: recordsControl,
  text: ({ key, get, set }) => [onChange(textBox(key, get()), (box) => set(box.value || undefined))],
  flag: ({ key, get, set }) => [
    onChange(html("input", { id: key, type: "checkbox", checked: get() === "true" }), (box) =>
      set(`${box.checked}`),
    ),
  ],
  choice: ({ param, key, get, set }) => {
    const options = (param.choices ?? []).map((name) => [name, name] as const);
    return [onChange(select(key, words(param.name), options, `${get()}`), (list) => set(list.value))];
  },
  path: ({ param, key, form, get, set }) => {
    const options = form.files.map((file) => [file, file.slice(file.lastIndexOf("/") + 1)] as const);
    const none = ["", options.length > 0 ? "Choose a file" : "The config names no file"] as const;
    return [
      onChange(select(key, words(param.name), [none, ...options], `${get()}`), (list) =>
        set(list.value || undefined),
      ),
    ];
  },
};

/** They edit `owner`, which is at `prefix` in the draft. */
export function controls(params: readonly Param[], owner: Fields, prefix: string, form: Form): HTMLElement[] {
  return params.map((param) => {
    const key = prefix ? `${prefix}.${param.name}` : param.name;
    const fallback = Array.isArray(param.default) ? param.default.map(String) : `${param.default ?? ""}`;
    const set = (value: Value | undefined) => {
      if (value === undefined) delete owner[param.name];
      else owner[param.name] = value;
      form.changed();
    };
    const help = param.auto ? `${param.help} Auto: ${param.auto}.` : param.help;
    return html(
      "div",
      { class: `field ${param.type}` },
      html("label", { for: key, title: help }, words(param.name)),
      ...makers[param.type]({ param, key, form, set, get: () => owner[param.name] ?? fallback }),
      html("p", { class: "help" }, help),
      form.slot(key),
    );
  });
}
