// Keeps the controls from changing under the pointer.

/** Knows whether something in an element is held down. */
export class Press {
  held = false;
  private waiting: (() => void) | null = null;

  constructor(element: HTMLElement) {
    element.addEventListener("pointerdown", ({ button, target }) => {
      // A list's own menu takes the release.
      this.held = button === 0 && !(target instanceof HTMLSelectElement);
    });
    const release = () => {
      this.held = false;
      // After the click that follows, which must land where the press did.
      if (this.waiting) setTimeout(() => this.waiting && this.afterRelease(this.waiting));
    };
    for (const type of ["pointerup", "pointercancel", "blur"]) addEventListener(type, release);
  }

  /** Or at once, if nothing is held. It takes the place of an earlier `act` that is still waiting. */
  afterRelease(act: () => void): void {
    this.waiting = this.held ? act : null;
    if (!this.held) act();
  }
}

/** After a click on a button of the class "remove", the rest of a double click would land on what took its place. */
export function ignoreDoubleRemoval(element: HTMLElement): void {
  let removed = false;
  const screen = (event: MouseEvent) => {
    if (removed && event.detail > 1) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      removed = event.type === "click" && event.target instanceof Element && event.target.matches(".remove");
    }
  };
  for (const type of ["mousedown", "click"] as const) element.addEventListener(type, screen, { capture: true });
}
