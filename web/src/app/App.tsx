/** The screen: the canvas on the left, and the open place on the right. */

import { Drafts } from "../lessons/author/Drafts";
import { HandOut } from "../lessons/author/HandOut";
import { WritingStrip } from "../lessons/author/Strip";
import { LessonCard } from "../lessons/Card";
import { Class } from "../lessons/marks/Class";
import { CarryOn, HandIn } from "../lessons/marks/HandIn";
import { Visiting } from "../lessons/marks/VisitBar";
import { CanvasPanel } from "../panels/canvas/CanvasPanel";
import { Switch } from "../panels/pairs/Switch";
import { Enlarging } from "../plot/Enlargeable";
import { Reading } from "../share/Reading";
import { SavedWork } from "../share/SavedWork";
import { Share } from "../share/Share";
import { hasSwitch } from "../state/additive";
import { isPredicting, shows, showsPlace } from "../state/shows";
import { now, update } from "../state/state";
import { isAwaitingTable } from "../state/status";
import { Header } from "./Header";
import { Help } from "./Help";
import { Messages } from "./Messages";
import { PlacePanel } from "./places";

const enlarge = (enlarged: string | null) => update({ enlarged });

function stageClasses(): string {
  const classes = {
    alone: !shows("canvas") || !showsPlace(),
    predicting: isPredicting.value,
    awaiting: now.isAwaitingActivity || isAwaitingTable.value,
  };
  return Object.entries(classes)
    .flatMap(([name, isOn]) => (isOn ? name : []))
    .join(" ");
}

export function App() {
  return (
    <Enlarging.Provider value={{ enlarged: now.enlarged, enlarge }}>
      <Header />
      <LessonCard />
      <Visiting otherwise={<WritingStrip />} />
      <main data-tab={now.tab} class={stageClasses()}>
        {shows("canvas") && <CanvasPanel />}
        {showsPlace() ? <PlacePanel /> : hasSwitch.value && shows("switch") && <Switch />}
        <Messages />
      </main>
      <Dialogs />
    </Enlarging.Provider>
  );
}

function Dialogs() {
  const Open =
    now.dialog &&
    {
      help: Help,
      share: Share,
      reading: Reading,
      saved: SavedWork,
      drafts: Drafts,
      handOut: HandOut,
      handIn: HandIn,
      carryOn: CarryOn,
      class: Class,
    }[now.dialog];
  return Open && <Open onClose={() => update({ dialog: null })} />;
}
