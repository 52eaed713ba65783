/** The bar over a student's scene: whose it is, the way to the next, and the way back. */

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../text/language";
import { IconButton } from "../../ui/controls";
import { now, scene } from "../../work/state";
import { answerInWords } from "./answers";
import { changeClass, classMarks, marked, showClass } from "./classFiles";
import type { Visit } from "./state";
import { endVisit, visitOnScreen, visitScene } from "./visiting";

export function Visiting({ otherwise }: { otherwise: VNode }) {
  const visit = visitOnScreen();
  return visit ? <VisitBar {...visit} /> : otherwise;
}

function VisitBar({ source, step, scene: theirs }: Visit) {
  const back = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => back.current?.focus(), []);
  const others = classMarks.value.value?.students.filter(({ steps }) => steps[step]?.has_scene) ?? [];
  const at = others.findIndex((student) => student.source === source);
  const [asked, answer] = [marked.value?.copy?.activity.steps[step], others[at]?.steps[step]?.latest];
  const name = now.marking.files[source]?.hand_in.name ?? "";
  const move = (icon: "back" | "forward", label: string, to = { source: -1 }) => (
    <IconButton
      icon={icon}
      label={label}
      disabled={to.source < 0}
      onClick={() => visitScene(to.source, step)}
    />
  );
  return (
    <section class="bar visiting" aria-label={t("marks.title")} data-testid="visiting">
      <p class="grow wide" aria-live="polite">
        <strong>{t("marks.scene_of", { name, step: step + 1 })}.</strong>{" "}
        {asked &&
          answer &&
          answer.given !== null &&
          t("marks.their_answer", { answer: answerInWords(asked, answer) })}
        {scene.value.columns !== theirs.columns && <span class="warning"> {t("marks.you_changed")}</span>}
      </p>
      <div class="bar">
        {move("back", t("marks.previous"), others[at - 1])}
        {move("forward", t("marks.next"), others[at + 1])}
        <button
          type="button"
          class="primary"
          ref={back}
          onClick={() => {
            changeClass({ returnTo: { source, step } });
            showClass();
            endVisit();
          }}
        >
          {t("marks.back")}
        </button>
      </div>
    </section>
  );
}
