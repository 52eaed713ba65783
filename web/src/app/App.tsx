/** The screen: the canvas on the left, and the open place on the right. */

import { Drafts } from "../lessons/author/Drafts";
import { HandOut } from "../lessons/author/HandOut";
import { WritingStrip } from "../lessons/author/Strip";
import { LessonCard } from "../lessons/Lessons";
import { Class } from "../lessons/marks/Class";
import { CarryOn, HandIn } from "../lessons/marks/HandIn";
import { Visiting } from "../lessons/marks/VisitBar";
import { CanvasPanel } from "../panels/canvas/CanvasPanel";
import { Enlarging } from "../plot/Enlargeable";
import { Reading } from "../share/Reading";
import { SavedWork } from "../share/SavedWork";
import { Share } from "../share/Share";
import { now, update } from "../state/state";
import { Header } from "./Header";
import { Help } from "./Help";
import { Messages } from "./Messages";
import { PlacePanel } from "./places";

const enlarge = (enlarged: string | null) => update({ enlarged });

export function App() {
  return (
    <Enlarging.Provider value={{ enlarged: now.enlarged, enlarge }}>
      <Header />
      <LessonCard />
      <Visiting otherwise={<WritingStrip />} />
      <main data-tab={now.tab}>
        <CanvasPanel />
        <PlacePanel />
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
