import { render } from "preact";
import { App } from "./App";
import { startPython } from "./python/client";
import { followFits } from "./state/fits";
import { followPlayback } from "./state/playback";
import { followStatus } from "./state/status";
import { followShortcuts } from "./ui/shortcuts";

startPython();
followFits();
followPlayback();
followStatus();
followShortcuts();

const app = document.getElementById("app") as HTMLElement;
app.replaceChildren();
render(<App />, app);
