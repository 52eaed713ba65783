/** The screen: the canvas on the left, and the open place on the right. */

import { Drafts, HandOut, WritingStrip } from "../features/authoring";
import { CanvasPanel } from "../features/canvas";
import { hasTrace, Trace } from "../features/climb";
import { LessonCard } from "../features/lessons";
import { CarryOn, Class, HandIn, Visiting } from "../features/marking";
import { FileOptions } from "../features/opening";
import { SavedWork } from "../features/saving";
import { Share } from "../features/sharing";
import { Enlarging } from "../plot/Enlargeable";
import { isAwaitingTable } from "../work/pageStatus";
import { isPredicting, shows, showsPlace } from "../work/screen/visibility";
import { now, update } from "../work/state";
import { Header } from "./Header";
import { Help } from "./Help";
import { Messages } from "./Messages";
import { PlacePanel } from "./places";
import "./App.css";

const enlarge = (enlarged: string | null) => update({ enlarged });

function layoutClasses(): string {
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
      <main data-tab={now.tab} class={layoutClasses()}>
        {shows("canvas") && <CanvasPanel trace={hasTrace() && <Trace />} />}
        {showsPlace() && <PlacePanel />}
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
      fileOptions: FileOptions,
      saved: SavedWork,
      drafts: Drafts,
      handOut: HandOut,
      handIn: HandIn,
      carryOn: CarryOn,
      class: Class,
    }[now.dialog];
  return Open && <Open onClose={() => update({ dialog: null })} />;
}
