// The controls that `cardo serve` adds to the page.

import { button, download, html } from "#web/dom";
import type { App } from "../app";
import { decode } from "../decode";
import { onChange, select } from "./controls";
import { Editor } from "./editor";
import { fetchConfig, fetchSetup, type Grown, grow, type Problem, Refused, type Setup } from "./server";

const lost: Problem = { key: "", message: "The server does not answer. Is cardo serve still running?" };

class Studio {
  private readonly body = html("div");
  private readonly status = html("p", { class: "hint", role: "status" });
  private readonly problems = html("p", { class: "problem", role: "alert" });
  private readonly warnings = html("p", { class: "warning" });
  private readonly pin = button({ disabled: true }, () => this.togglePin(), "Pin");
  private readonly saveConfig = button({ disabled: true }, () => this.downloadConfig(), "Save config");
  private editor: Editor | null = null;
  private last: Grown | null = null;
  private run = new AbortController();

  constructor(
    private readonly app: App,
    private readonly setup: Setup,
    panel: HTMLElement,
  ) {
    const choices = [["", setup.file] as const, ...setup.presets.map((name) => [name, name] as const)];
    const presets = onChange(select("preset", "Preset", choices, ""), (list) => this.open(list.value));
    const reset = button(
      { title: "Read it again, and drop all changes" },
      () => this.open(presets.value),
      "Reset",
    );
    const savePicture = button({}, () => app.downloadPicture(), "Save picture");
    this.pin.title = "Keep this city in view, beside the next ones";
    app.watchPinned((pinned) => this.pin.replaceChildren(pinned ? "Unpin" : "Pin"));
    panel.append(
      html(
        "div",
        { class: "seed" },
        html("div", { class: "field" }, html("label", { for: "preset" }, "Preset"), presets),
        reset,
      ),
      this.body,
      html(
        "footer",
        {},
        this.problems,
        this.warnings,
        this.status,
        html("div", {}, this.pin, this.saveConfig, savePicture),
      ),
    );
  }

  open(preset: string): Promise<void> {
    return this.attempt(async (signal) => {
      this.editor = new Editor(this.setup, await fetchConfig(preset, signal), () =>
        this.attempt((next) => this.regrow(next)),
      );
      this.body.replaceChildren(this.editor.element);
      await this.regrow(signal);
    });
  }

  private async regrow(signal: AbortSignal): Promise<void> {
    const start = performance.now();
    const grown = await grow(this.editor?.draft ?? {}, signal, (title) => {
      this.status.textContent = `Running ${title}…`;
    });
    signal.throwIfAborted();
    this.last = grown;
    this.editor?.show(grown.resolved);
    this.app.showCity(decode(grown.city));
    this.pin.disabled = this.saveConfig.disabled = false;
    this.warnings.replaceChildren(
      ...[...this.setup.warnings, ...grown.warnings].map((text) => html("span", {}, text)),
    );
    const seconds = ((performance.now() - start) / 1000).toFixed(2);
    this.status.replaceChildren(
      `Grown in ${seconds} s. Digest `,
      html("code", { title: grown.digest }, grown.digest.slice(0, 8)),
    );
  }

  /** Ends the work before it. If it fails, the last city stays. */
  private async attempt(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    this.run.abort();
    this.run = new AbortController();
    const { signal } = this.run;
    this.app.setBusy(true);
    let problems: readonly Problem[] = [];
    try {
      await work(signal);
    } catch (error) {
      problems = error instanceof Refused ? error.problems : [lost];
    }
    if (signal.aborted) return;
    this.app.setBusy(false);
    if (problems.length > 0)
      this.status.textContent = this.last ? "Not grown. The last city stays." : "Not grown.";
    const general = this.editor?.blame(problems) ?? problems;
    this.problems.replaceChildren(...general.map(({ message }) => html("span", {}, message)));
  }

  private togglePin(): void {
    this.app.pin(this.app.pinned() ? null : this.app.city());
  }

  private downloadConfig(): void {
    download(`${this.app.city().name}.yaml`, new Blob([this.last?.yaml ?? ""], { type: "application/yaml" }));
  }
}

/** Called once. On a page that `cardo serve` did not send, it does nothing and makes no request. */
export async function startLive(app: App): Promise<void> {
  if (!document.querySelector('meta[name="cardo-serve"]')) return;
  const panel = html("div", { class: "live" });
  app.addPanel("Grow").append(panel);
  app.setBusy(true);
  const setup = await fetchSetup().catch((error) => {
    app.setBusy(false);
    panel.append(
      html("p", { class: "problem", role: "alert" }, error instanceof Refused ? error.message : lost.message),
    );
  });
  if (setup) await new Studio(app, setup, panel).open("");
}
