// The validators' results, the runs that went wrong, and how to grow any run again.
import { html } from "#web/dom";
import { report, titleOf } from "./data";
import { choice, count, section, table } from "./parts";

export function checksSection(): HTMLElement {
  const totals = new Map<string, { passed: number; failed: number }>();
  for (const { name, passed, failed } of report.variants.flatMap(({ checks }) => checks)) {
    const sum = totals.get(name) ?? { passed: 0, failed: 0 };
    totals.set(name, { passed: sum.passed + passed, failed: sum.failed + failed });
  }
  const rows = [...totals].map(([name, { passed, failed }]) => [name, `${passed}`, `${failed}`]);
  const mishaps = report.mishaps.flatMap(({ variant, seed, status, reason }) => {
    const its = report.variants[variant];
    const cause = html("div", { class: "cause" }, reason, html("pre", {}, `${its?.command}${seed}`));
    return its ? [[titleOf(its), seed, status.replace("_", " "), cause]] : [];
  });
  const listed = mishaps.length < report.mishapCount ? ` These are the first ${mishaps.length}.` : "";
  const allWell = rows.length > 0 ? "Every run gave a city that passed." : "No validator was run.";
  return section(
    "Validators",
    report.mishapCount > 0 ? `${count(report.mishapCount, "run")} gave no valid city.${listed}` : allWell,
    rows.length > 0 && table(["Validator", "Passed", "Failed"], rows),
    mishaps.length > 0 && table(["Variant", "Seed", "Status", "Reason"], mishaps),
  );
}

export function againSection(): HTMLElement {
  const chosen = { choices: report.keys.map(() => 0), seed: 0 };
  const command = html("pre");
  const show = () => {
    const variant = report.variants.find(({ choices }) => choices.join() === chosen.choices.join());
    command.textContent = `${variant?.command}${report.seeds[chosen.seed]}`;
  };
  const lists = report.keys.map(({ name, values }, key) =>
    choice(name, values, 0, (index) => {
      chosen.choices[key] = index;
      show();
    }),
  );
  const seeds = choice("Seed", report.seeds, 0, (index) => {
    chosen.seed = index;
    show();
  });
  show();
  const note = report.fit
    ? "This grows the whole city, with its lots and buildings."
    : "This grows the same city, with its pictures. Each row of results.csv has its command too.";
  return section("Grow a run again", note, html("div", { class: "controls" }, ...lists, seeds), command);
}
