/** What a run printed, its error, and the marks of its functions. All of it is shown as text. */

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Failure, Mark } from "../../core";
import { SANDBOX } from "../../python/worker/protocol";
import { say, t } from "../../text/language";
import { Icon } from "../../ui/Icon";
import { Notes, NoteText } from "../../ui/Notes";
import { hasHill } from "../../work/fit/shown";
import { isRunning } from "./running";
import type { Exercise, Run } from "./state";

interface Props {
  exercise: Exercise;
  run: Run | null;
  /** The code has changed since. */
  isOutdated: boolean;
  goTo(line: number): void;
}

export function Output({ exercise, run, isOutdated, goTo }: Props) {
  const box = useRef<HTMLElement>(null);
  const { ran, printed = "", trouble } = run ?? {};
  // What follows the printing matters most. With nothing after it, it is read from its start.
  const hasEnding = Boolean(
    trouble || ran?.failure || ran?.marks.length || printed.length > SANDBOX.characters,
  );
  useLayoutEffect(() => {
    const top =
      (run && run.status !== "ended") || ran?.failure || ran?.of_race || (hasEnding && printed)
        ? box.current?.scrollHeight
        : 0;
    box.current?.scrollTo({ top });
  }, [run]);
  return (
    <section
      class="scroller code-output"
      ref={box}
      data-testid="code-output"
      aria-label={t("code.output")}
      aria-live="polite"
      aria-busy={run !== null && run.status !== "ended"}
      tabIndex={0}
      data-scrolls
    >
      {!run && <p class="soft">{t(isRunning.value ? "code.elsewhere" : `code.about.${exercise}`)}</p>}

      {isOutdated && <p class="warning outdated">{t("code.outdated")}</p>}
      {printed && <pre>{printed.slice(0, SANDBOX.characters)}</pre>}
      {printed.length > SANDBOX.characters && (
        <p class="warning">{t("code.cut", { most: SANDBOX.characters })}</p>
      )}
      {run && run.status !== "ended" && <p class="soft">{t(`code.${run.status}`)}</p>}
      {trouble && <p class="warning">{say(trouble)}</p>}
      {ran && !printed && !hasEnding && <p class="soft">{t("code.silent")}</p>}
      {ran && <Marks marks={ran.marks} />}
      {ran?.failure && <Traceback failure={ran.failure} goTo={goTo} />}
      {ran?.of_race && <p class="hint warning">{say(ran.of_race)}</p>}
      {ran?.path && !hasHill() && <p class="soft">{t("code.race.again")}</p>}
    </section>
  );
}

function Marks({ marks }: { marks: Mark[] }) {
  if (marks.length === 0) return null;
  return (
    <ul class="marks">
      {marks.map(({ name, verdict, note }) => (
        <li key={name} class={verdict} data-function={name} data-verdict={verdict}>
          <Icon name={verdict === "wrong" ? "close" : verdict} />
          <span>
            <code>{name}</code> <NoteText note={note} />
          </span>
        </li>
      ))}
    </ul>
  );
}

function Traceback({ failure: { lines, message, advice }, goTo }: { failure: Failure; goTo: Props["goTo"] }) {
  return (
    <div class="failure">
      {lines.map(({ number, text }) => (
        <p key={number}>
          <button type="button" class="link" onClick={() => goTo(number)}>
            {t("code.line", { number: String(number) })}
          </button>{" "}
          <code>{text}</code>
        </p>
      ))}
      <p class="warning">{say(message)}</p>
      {advice && <Notes notes={[advice]} />}
    </div>
  );
}
