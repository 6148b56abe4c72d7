// The card that describes the selected tile, and on a served page edits it.
import { LEVEL_NAMES } from "../art/buildings";
import { UNITS } from "../art/shapes";
import { hash } from "../hash";
import { CHOICES, type Edit, FIELDS, type Field, type Spot, type Tile } from "../map";
import { paintTile, variantAt } from "../paint";
import type { TileView } from "../view";
import { byId, element } from "./dom";

type Value = Tile[Field];

const PORTRAIT = 80; // px, as in style.css

function label(value: Value | Field): string {
  const words = `${value ?? "none"}`.replace("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function title({ terrain, zone, road, building, level }: Tile): string {
  if (building) return LEVEL_NAMES[building][(level ?? 1) - 1] ?? "";
  if (road) return terrain === "water" ? `${label(road)} bridge` : label(road);
  if (zone && terrain !== "water") return zone === "park" ? "Park" : `${label(zone)} plot`;
  return label(terrain);
}

/** The choice, and the clearing of whatever it cannot share the tile with. */
function editFor(tile: Spot & Tile, field: Field, value: Value): Edit {
  const edit = { x: tile.x, y: tile.y, [field]: value };
  if (tile.building && (value === "water" || (field === "road" && value))) return { ...edit, building: null };
  return tile.road && field === "building" && value ? { ...edit, road: null } : edit;
}

/** Shows one field of a tile. */
type Row = (tile: Tile) => void;

function readingRow(field: Field): Row {
  const value = element("output");
  value.ariaLabel = label(field);
  byId("fields").append(element("p", element("span", label(field)), value));
  return (tile) => value.replaceChildren(label(tile[field]));
}

function editingRow(field: Field, choose: (value: Value) => void): Row {
  const values: readonly Value[] = field === "level" ? CHOICES.level.slice(1) : CHOICES[field];
  const buttons = values.map((value) => {
    const button = element("button", label(value));
    button.addEventListener("click", () => choose(value));
    return button;
  });
  const group = element("fieldset", element("legend", label(field)), ...buttons);
  byId("fields").append(group);
  return (tile) => {
    group.disabled = field === "level" && !tile.building;
    buttons.forEach((button, i) => {
      button.ariaPressed = `${values[i] === tile[field]}`;
      if (field === "level") button.title = tile.building ? (LEVEL_NAMES[tile.building][i] ?? "") : "";
    });
  };
}

export class Inspector {
  readonly #card = byId("inspector");
  readonly #rows: Row[];

  /** It only reads unless it is given a way to `edit`. */
  constructor(
    private readonly view: TileView,
    edit?: (edit: Edit) => void,
  ) {
    this.#rows = FIELDS.map((field) =>
      edit
        ? editingRow(field, (value) => view.selected && edit(editFor(view.selected, field, value)))
        : readingRow(field),
    );
    byId("close").addEventListener("click", () => view.select(null));
  }

  /** Opens it where it does not hide the selected tile, or closes it if there is none. */
  place(): void {
    const tile = this.view.selected;
    if (!tile && this.#card.contains(document.activeElement)) byId("view").focus();
    this.#card.hidden = !tile;
    if (!tile) return;
    this.refresh();
    this.#card.classList.remove("aside");
    const { x, y } = this.view.pointOf(tile);
    const reach = (this.view.map.tileSize * this.view.camera.zoom) / 2;
    const { offsetLeft, offsetTop, offsetHeight } = this.#card;
    this.#card.classList.toggle(
      "aside",
      x + reach > offsetLeft && y + reach > offsetTop && y - reach < offsetTop + offsetHeight,
    );
  }

  refresh(): void {
    const tile = this.view.selected;
    if (!tile) return;
    const { x, y, building, level } = tile;
    const look = building && variantAt(hash(this.view.map.seed, x, y), building, level ?? 1).name;
    byId("what").textContent = title(tile);
    byId("where").textContent = `${look ? `${look}\n` : ""}Tile ${x}, ${y}`;
    for (const show of this.#rows) show(tile);
    this.#portray(tile);
  }

  #portray({ x, y }: Spot): void {
    const canvas = byId<HTMLCanvasElement>("portrait");
    canvas.width = canvas.height = Math.round(PORTRAIT * devicePixelRatio);
    const context = canvas.getContext("2d");
    context?.scale(canvas.width / UNITS, canvas.width / UNITS);
    if (context) paintTile(context, this.view.map, x, y);
  }
}
