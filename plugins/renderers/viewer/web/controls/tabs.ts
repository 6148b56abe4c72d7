// The side panel's tabs, which follow the WAI-ARIA pattern: one tab stop, and arrow keys between them.
import { button, html } from "#web/dom";

export interface Tab {
  readonly handle: HTMLButtonElement;
  readonly panel: HTMLElement;
}

export class Tabs {
  private readonly list = html("div", { class: "tabs", role: "tablist", "aria-label": "Panels" });
  readonly element = html("aside", { class: "side" }, this.list);
  private readonly tabs: Tab[] = [];

  constructor() {
    this.list.addEventListener("keydown", (event) => {
      const now = this.tabs.findIndex((tab) => !tab.panel.hidden);
      const next = { ArrowLeft: now - 1, ArrowRight: (now + 1) % this.tabs.length, Home: 0, End: -1 }[
        event.key
      ];
      const tab = next === undefined ? undefined : this.tabs.at(next);
      if (!tab) return;
      event.preventDefault();
      this.open(tab);
      tab.handle.focus();
    });
  }

  /** Puts a tab before the others, and opens it. */
  prepend(title: string, ...content: Node[]): Tab {
    const id = `panel-${this.tabs.length}`;
    const tab: Tab = {
      handle: button({ role: "tab", "aria-controls": id }, () => this.open(tab), title),
      panel: html(
        "section",
        { id, class: "panel", role: "tabpanel", "aria-label": title, tabindex: 0 },
        ...content,
      ),
    };
    this.tabs.unshift(tab);
    this.list.prepend(tab.handle);
    this.list.after(tab.panel);
    this.open(tab);
    return tab;
  }

  open(chosen: Tab): void {
    for (const tab of this.tabs) {
      tab.panel.hidden = tab !== chosen;
      tab.handle.ariaSelected = String(tab === chosen);
      tab.handle.tabIndex = tab === chosen ? 0 : -1;
    }
  }
}
