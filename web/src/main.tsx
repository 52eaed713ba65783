// These style plain elements, so they come before any component's own CSS.
import "./ui/theme.css";
import "./ui/base.css";
import "./ui/controls.css";
import "./app/startup.css";
import { render } from "preact";
import { App } from "./app/App";
import { followAddress } from "./app/address";
import { startShortcuts } from "./app/shortcuts";
import { startAuthoring } from "./features/authoring";
import { startCode } from "./features/code";
import { startLessons } from "./features/lessons";
import { startMarking } from "./features/marking";
import { startOpening } from "./features/opening";
import { startSaving } from "./features/saving";
import { startPython } from "./python/client";
import { startWork } from "./work/start";

startPython();
startWork();
startShortcuts();
startCode();
startLessons();
startOpening();
startSaving();
startMarking();
startAuthoring();
followAddress();

const app = document.getElementById("app") as HTMLElement;
app.replaceChildren();
render(<App />, app);
