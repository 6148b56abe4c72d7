// Each validator's verdict and numbers. A failure leads to its place on the map.

import { button, html } from "#web/dom";
import { number, unitText, words } from "#web/format";
import type { Check, Point } from "../city";
import { icon } from "../controls/icons";
import { facts, roleTag } from "../controls/widgets";
import { citiesOf, type Role, roleNames, type Store } from "../store";

const closeUp = 0.4; // m across a pixel

function faults(check: Check, visit: (place: Point) => void): HTMLElement {
  const items = check.faults.map(({ place, message }) =>
    html(
      "li",
      {},
      place ? button({ class: "plain", title: "Show on the map" }, () => visit(place), message) : message,
    ),
  );
  const unlisted = check.faultCount - check.faults.length;
  return html(
    "ul",
    { class: "faults" },
    ...items,
    unlisted > 0 && html("li", {}, `and ${number(unlisted)} more`),
  );
}

/** `role` is null for a city that is shown alone. */
function card(check: Check, role: Role | null, visit: (place: Point) => void): HTMLElement {
  const passed = check.faultCount === 0;
  // These are compared with one another, so they keep the validator's own unit.
  const numbers = check.numbers.map(
    ({ name, value, unit }) =>
      [words(name), value === null ? "–" : `${number(value)} ${unitText(unit)}`.trim()] as const,
  );
  return html(
    "article",
    { class: "check", "aria-label": role ? `${roleNames[role]}: ${check.name}` : check.name },
    html("h3", {}, role && roleTag(role), words(check.name)),
    html(
      "span",
      { class: `verdict ${passed ? "passed" : "failed"}` },
      icon(passed ? "tick" : "close"),
      passed ? "Passed" : "Failed",
    ),
    passed &&
      html("p", { class: "hint" }, unitText(check.summary.replace(/^./, (first) => first.toUpperCase()))),
    facts(numbers),
    !passed && faults(check, visit),
  );
}

export function checksPanel(store: Store): HTMLElement {
  const body = html("div", { class: "stack" });
  const visit = ([x, y]: Point) => {
    store.set({
      mode: "plan",
      growth: 1,
      playing: false,
      camera: { ...store.state.camera, x, y, pixel: closeUp },
    });
    document.querySelector(".stage")?.scrollIntoView({ block: "nearest" });
  };
  store.watch(["city", "pinned"], (state) => {
    const cards = citiesOf(state)
      .flatMap(([role, city]) => city.checks.map((check) => ({ role, check })))
      .sort((a, b) => Math.sign(b.check.faultCount) - Math.sign(a.check.faultCount))
      .map(({ role, check }) => card(check, state.pinned && role, visit));
    const unchecked = citiesOf(state).filter(([, city]) => city.checks.length === 0);
    const hints = [
      ...(cards.length > 0
        ? ["Validators share no code with the road builder, and test the finished city."]
        : []),
      ...unchecked.map(
        ([role]) =>
          `${state.pinned ? `The ${roleNames[role].toLowerCase()}` : "This"} city's config lists no validators.`,
      ),
    ];
    body.replaceChildren(...hints.map((text) => html("p", { class: "hint" }, text)), ...cards);
  });
  return body;
}
