import { createApp } from "./app";
import { startLive } from "./live";
import { cityFrom } from "./source";

const data = document.getElementById("city")?.textContent ?? "";
startLive(createApp(cityFrom({ document: JSON.parse(data) })));
