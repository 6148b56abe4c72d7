// The foot of the Grow tab, which stays in view: what has happened, and the buttons that act on the whole config.
import { button, html } from "#web/dom";
import { roleTag } from "../controls/widgets";

/** A button beside a message. */
export type Offer = readonly [label: string, act: () => void];

export interface Message {
  readonly text: string;
  readonly offer?: Offer;
}

function line({ text, offer }: Message): HTMLElement {
  return html(
    "span",
    {},
    text,
    offer ? " " : null,
    offer ? button({ class: "offer" }, offer[1], offer[0]) : null,
  );
}

export class Footer {
  readonly element: HTMLElement;
  readonly status = html("p", { class: "hint", role: "status" });
  /** It is shown while the pinned city has a config. */
  readonly pinnedRow: HTMLElement;
  private readonly problems = html("p", { class: "problem", role: "alert" });
  private readonly notes = html("p", { class: "note", "aria-live": "polite" });
  private readonly warnings = html("p", { class: "warning" });
  private inSight = true;
  private reason: string | null = null;
  private notice: string | null = null;

  /** While the footer is out of sight, `notify` is given the reason why no city grew, and null when that is over. */
  constructor(
    buttons: Readonly<Record<"history" | "pinned" | "city", readonly HTMLElement[]>>,
    private readonly notify: (message: string | null) => void,
  ) {
    this.pinnedRow = html("div", { class: "row", hidden: true }, roleTag("pinned"), ...buttons.pinned);
    this.element = html(
      "footer",
      {},
      html("div", { class: "messages" }, this.problems, this.notes, this.warnings),
      this.pinnedRow,
      html("div", { class: "row" }, this.status, ...buttons.history),
      html("div", { class: "row" }, ...buttons.city),
    );
    const mostly = 0.9;
    const see = (changes: IntersectionObserverEntry[]) => {
      this.inSight = (changes.at(-1)?.intersectionRatio ?? 0) >= mostly;
      this.mirror();
    };
    new IntersectionObserver(see, { threshold: mostly }).observe(this.element);
    const measure = () =>
      this.element.parentElement?.style.setProperty("--footer", `${this.element.offsetHeight}px`);
    new ResizeObserver(measure).observe(this.element);
  }

  showProblems(problems: readonly Message[]): void {
    this.problems.replaceChildren(...problems.map(line));
    this.problems.parentElement?.scrollTo(0, 0);
    this.reason = problems[0] ? `Not grown: ${problems[0].text}` : null;
    this.mirror();
  }

  /** In place of the last one. */
  note(message: Message | null): void {
    this.notes.replaceChildren(message ? line(message) : "");
    this.notes.parentElement?.scrollTo(0, 0);
  }

  warn(warnings: readonly string[]): void {
    this.warnings.replaceChildren(...warnings.map((text) => line({ text })));
  }

  private mirror(): void {
    const notice = this.inSight ? null : this.reason;
    if (notice !== this.notice) this.notify(notice);
    this.notice = notice;
  }
}
