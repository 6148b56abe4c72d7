// tiles.html, and the page of `cardo serve tiles.json`.
import { ZOOM_STEP } from "../input";
import { TileView } from "../view";
import { byId } from "./dom";
import { Editor } from "./editor";
import { Inspector } from "./inspector";
import { follow } from "./server";

const isServed = document.body.dataset.served === "true";
const canvas = byId<HTMLCanvasElement>("view");
const view = new TileView(canvas, JSON.parse(byId("map").textContent), {
  keys: document.body,
  onSelect() {
    report({ edit: "" });
    inspector.place();
  },
  onChange() {
    showName();
    inspector.refresh();
  },
});
const editor = new Editor((failure) => {
  report({ edit: failure });
  showHistory();
});
const inspector = new Inspector(view, isServed ? (edit) => editor.edit(edit) : undefined);
const problems = { edit: "", file: "" };

function report(news: Partial<typeof problems>): void {
  const { edit, file } = Object.assign(problems, news);
  byId("problem").textContent = edit || file;
  byId("problem").hidden = !(edit || file);
}

function showName(): void {
  byId("name").textContent = view.map.name || "Tile map";
  document.title = `${view.map.name || "Tile map"} · Cardo`;
}

function showHistory(): void {
  Object.assign(byId("undo"), { hidden: false, disabled: !editor.canUndo });
  Object.assign(byId("redo"), { hidden: false, disabled: !editor.canRedo });
}

function showStatus(state: string, text: string): void {
  Object.assign(byId("status"), { className: state, textContent: text });
}

function startEditing(): void {
  showHistory();
  addEventListener("keydown", (event) => {
    const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) editor.redo();
    else editor.undo();
  });
  follow(view, {
    connected: (is) => (is ? showStatus("live", "Live") : showStatus("lost", "Reconnecting")),
    problem: (file) => report({ file }),
  });
}

const tools = {
  undo: () => editor.undo(),
  redo: () => editor.redo(),
  "zoom-in": () => view.zoomBy(ZOOM_STEP),
  "zoom-out": () => view.zoomBy(1 / ZOOM_STEP),
  recentre: () => view.recentre(),
};
for (const [id, use] of Object.entries(tools)) byId(id).addEventListener("click", use);
showName();
if (isServed) startEditing();
else showStatus("", "Read-only. To edit it: cardo serve tiles.json");
Object.assign(globalThis, { tileView: view }); // for the console, and for scripts that drive the page
