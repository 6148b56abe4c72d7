import { createApp } from "./app";
import { decode } from "./decode";
import { startLive } from "./live";

const data = document.getElementById("city")?.textContent ?? "";
startLive(createApp(decode(JSON.parse(data))));
