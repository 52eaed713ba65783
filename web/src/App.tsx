/** The screen: the canvas on the left, the open tab on the right, and the readouts below. */
import { LessonCard } from "./lessons/Lessons";
import { CanvasPanel } from "./panels/canvas/CanvasPanel";
import { Readouts } from "./panels/Readouts";
import { TabList, TabPanel } from "./panels/tabs";
import { enlarged, tab } from "./state/settings";
import { Header } from "./ui/Header";
import { Messages } from "./ui/Messages";

export function App() {
  return (
    <>
      <Header />
      <LessonCard />
      <main data-tab={tab.value} data-enlarged={enlarged.value}>
        <Messages />
        <CanvasPanel />
        <Readouts />
        <TabList />
        <TabPanel />
      </main>
    </>
  );
}
