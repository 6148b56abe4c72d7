// Keeps the pinned city in the browser, and brings it back.
import type { App } from "../app";
import { cityFrom, type ShownCity } from "../source";
import { growStep } from "./grower";
import type { Step } from "./history";
import type { Setup } from "./server";
import { loadCity, type Pin, saveCity } from "./storage";

export function stepOf({ source: { config } }: ShownCity): Step | null {
  return config ? { preset: config.preset, draft: config.draft, shelf: [] } : null;
}

export class Pinboard {
  /** What is to be stored with the work. */
  pin: Pin | null = null;
  private city: ShownCity | null = null;

  /** `changed` is given the city that has made way, if any. */
  constructor(
    private readonly app: App,
    private readonly setup: Setup,
    private readonly changed: (former: ShownCity | null) => void,
  ) {
    app.watchPinned((city) => {
      const former = this.city;
      if (city === former) return;
      this.city = city;
      this.pin = city && { id: crypto.randomUUID(), step: stepOf(city) };
      // If the browser has no room for it, `restore` grows it again.
      if (city && this.pin) saveCity(this.pin.id, city.source).catch(() => {});
      changed(former);
    });
  }

  /** Until the city of `step` has grown or failed, that step is stored as the pin. */
  async expect(step: Step, arrival: Promise<unknown>): Promise<void> {
    const [before, pin] = [this.pin, { id: crypto.randomUUID(), step }];
    this.pin = pin;
    await arrival;
    if (this.pin === pin) this.pin = before;
    this.changed(null);
  }

  /** Says how the city came back. */
  async restore(pin: Pin): Promise<"stored" | "regrown" | "lost"> {
    this.pin = pin;
    const source = await loadCity(pin.id).catch(() => undefined);
    const regrown = !source && pin.step ? await growStep(this.setup, pin.step).catch(() => null) : null;
    const city = source ? cityFrom(source) : regrown?.city;
    if (this.pin !== pin) return "stored"; // the user has pinned another meanwhile
    if (!city && !pin.step) this.pin = null;
    if (!city) return "lost";
    this.city = city;
    this.app.keepView(() => this.app.pin(city));
    // Storing it again makes it the last to be dropped.
    saveCity(pin.id, city.source).catch(() => {});
    return source ? "stored" : "regrown";
  }
}
