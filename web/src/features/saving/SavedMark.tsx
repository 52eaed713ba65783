/** Beside the table's name: whether work is saved, and the way to a file where it is not, or may not last. */

import { t } from "../../text/language";
import { isInForeignFrame } from "../../ui/leaving";
import { now, update } from "../../work/state";
import { hasBegun } from "../lessons";

function outcomeOfWork() {
  const { lastSave, work } = now;
  if (!work.info.isOwn) return null;
  if (now.editsUnderWay) return "editing";
  return lastSave?.scene === work.scene || lastSave?.outcome === "failed" ? lastSave.outcome : "saving";
}

/** The worst that is true, and the dialog that writes the work to a file. */
function standing(): { outcome: string | null; dialog?: "share" | "handIn" } {
  const [info, { studying }] = [outcomeOfWork(), now];
  const hasAnswers = !!studying && !studying.isPreview && hasBegun(studying.answers);
  if (info === "failed") return { outcome: info, dialog: "share" };
  if (hasAnswers && now.isProgressUnsaved) return { outcome: "failed", dialog: "handIn" };
  // The strip warns of the draft that it has open.
  const isDraftAtRisk = now.isDraftUnsaved && now.writing?.saved !== "failed";
  if (now.unsaved || now.isProgressUnsaved || isDraftAtRisk) return { outcome: "earlier" };
  if (isInForeignFrame && info && info !== "deleted") return { outcome: "framed", dialog: "share" };
  if (isInForeignFrame && hasAnswers) return { outcome: "framed", dialog: "handIn" };
  return { outcome: info };
}

export function SavedMark() {
  const { outcome, dialog } = standing();
  if (!outcome) return null;
  const words = t(outcome === "failed" || outcome === "deleted" ? "saved.not_saved" : `saved.${outcome}`);
  return (
    <span class={`saved-mark ${outcome}`}>
      <span data-testid="saved" data-value={outcome}>
        {words}
      </span>{" "}
      {dialog && (
        <button type="button" class="link" onClick={() => update({ dialog })}>
          {t("saved.download")}
        </button>
      )}
    </span>
  );
}
