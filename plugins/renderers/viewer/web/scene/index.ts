// The city in 3D.
import type { Mount } from "../view";

export const mountScene: Mount = () => {
  throw new Error("This build has no 3D view.");
};
