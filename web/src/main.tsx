// These style plain elements, so they come before any component's own CSS.
import "./ui/theme.css";
import "./ui/base.css";
import "./ui/controls.css";
import "./app/startup.css";
import { render } from "preact";
import "./features/authoring/state";
import "./features/lessons/state";
import "./features/marking/state";
import "./features/opening/state";
import "./features/saving/state";
import { App } from "./app/App";
import { followAddress } from "./app/address";
import { startShortcuts } from "./app/shortcuts";
import { followWriting } from "./features/authoring/writing";
import { startCode } from "./features/code";
import { followJudging } from "./features/lessons/judging";
import { followProgress } from "./features/lessons/keeping";
import { restControlsDuringPredictions } from "./features/lessons/predicting";
import { followDropsAndPastes } from "./features/opening/opening";
import { followAutosave } from "./features/saving/autosave";
import { startPython } from "./python/client";
import { startWork } from "./work/start";

startPython();
startWork();
startShortcuts();
startCode();
followJudging();
followProgress();
restControlsDuringPredictions();
followDropsAndPastes();
followAutosave();
followWriting();
followAddress();

const app = document.getElementById("app") as HTMLElement;
app.replaceChildren();
render(<App />, app);
