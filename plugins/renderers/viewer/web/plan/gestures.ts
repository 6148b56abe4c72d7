export { listen, type Spot } from "#web/gestures";
