import type { View } from "../../core";
import { t } from "../../text/language";
import { Check } from "../../ui/controls";
import { changeModel } from "../edits/model";
import { setView } from "../edits/scene";
import { modelOf } from "../scene/view";
import { view } from "../state";

type Switch = { [K in keyof View]: View[K] extends boolean ? K : never }[keyof View];

/** A field of the view as a checkbox. One that changes the model is a step in the history. */
export function ViewCheck({ field, disabled }: { field: Switch; disabled?: boolean }) {
  const set = field in modelOf(view.value) ? changeModel : setView;
  return (
    <Check
      label={t(`canvas.view.${field}`)}
      value={view.value[field]}
      disabled={disabled}
      onChange={(on) => set({ [field]: on })}
    />
  );
}
