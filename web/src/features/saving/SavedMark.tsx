/** Beside the table's name: whether work is saved, and the way to a file where it is not, or may not last. */

import { t } from "../../text/language";
import { isInForeignFrame } from "../../ui/leaving";
import { failedSaves } from "../../work/saveQueue";
import { now, update } from "../../work/state";
import { hasBegun, statusOfAnswers } from "../lessons";
import { statusOfWork } from "./autosave";

/** The worst that is true, and the dialog that writes the work to a file. */
function standing(): { outcome: string | null; dialog?: "share" | "handIn" } {
  const { work, studying, writing } = now;
  const status = work.info.isOwn ? (now.editsUnderWay ? "editing" : statusOfWork()) : null;
  const hasAnswers = !!studying && !studying.isPreview && hasBegun(studying.answers);
  const failed = failedSaves();
  if (status === "failed") return { outcome: status, dialog: "share" };
  if (hasAnswers && failed.includes(studying.activity.id)) return { outcome: "failed", dialog: "handIn" };
  // The strip warns of the draft that it has open.
  if (failed.some((key) => key !== writing?.id)) return { outcome: "earlier" };
  if (isInForeignFrame && status && status !== "deleted") return { outcome: "framed", dialog: "share" };
  if (isInForeignFrame && hasAnswers) return { outcome: "framed", dialog: "handIn" };
  // A step's table is saved with the answers, though it is not the student's own work.
  if (!status && hasAnswers && now.activeStep) return { outcome: statusOfAnswers(studying) };
  return { outcome: status };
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
