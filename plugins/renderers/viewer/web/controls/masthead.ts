// The city's name, and whether it passed its checks.
import { button, html } from "#web/dom";
import { number } from "#web/format";
import type { Store } from "../store";
import { icon } from "./icons";

export function masthead(store: Store, showChecks: () => void): HTMLElement {
  const name = html("h1");
  const about = html("p");
  const verdict = button({}, showChecks);
  store.watch(["city"], ({ city }) => {
    const { map, checks } = city;
    const failed = checks.filter((check) => check.faultCount > 0).length;
    const count = failed || checks.length;
    document.title = `${city.name} · Cardo`;
    name.textContent = name.title = city.name;
    about.textContent = `${number(map.width / 1000)} × ${number(map.height / 1000)} km · seed ${city.seed}`;
    verdict.hidden = checks.length === 0;
    verdict.className = `verdict ${failed ? "failed" : "passed"}`;
    verdict.replaceChildren(
      icon(failed ? "close" : "tick"),
      `${count} ${count === 1 ? "check" : "checks"} ${failed ? "failed" : "passed"}`,
    );
  });
  return html(
    "header",
    { class: "masthead" },
    html("div", { class: "brand" }, icon("logo"), "Cardo"),
    verdict,
    name,
    about,
  );
}
