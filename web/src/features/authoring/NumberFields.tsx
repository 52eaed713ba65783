/** A step's right number and its tolerance. The core reads them as it reads a student's, so 1,13 is not 113. */

import { useRef, useState } from "preact/hooks";
import type { Note } from "../../core";
import { note, say, t } from "../../text/language";
import { formatValue } from "../../text/numbers";
import { editUnderWay } from "../../work/busy";
import { readNumber } from "../lessons";
import type { NumberAnswer } from "./readiness";
import { changeNumber } from "./writing";

const IF_EMPTY = { value: null, tolerance: 0 };
type Name = keyof typeof IF_EMPTY;

function whatIsRight({ value, tolerance }: NumberAnswer): Note {
  const written = (figure: number) => formatValue(figure).replaceAll("-", "−");
  if (value === null) return note("author.no_value");
  if (tolerance === 0) return note("author.exactly", { value: written(value) });
  return note("author.range", { low: written(value - tolerance), high: written(value + tolerance) });
}

export function NumberFields({ step, answer }: { step: string; answer: NumberAnswer }) {
  // The fields keep their own text, so that "0.10" can be typed on the way to "0.105".
  const first = useRef(answer).current;
  const [mistakes, setMistakes] = useState<Partial<Record<Name, Note | null>>>({
    value: first.unread_value ? note("player.not_a_number") : null,
    tolerance: first.unread_tolerance ? note("player.not_a_number") : null,
  });
  async function read(name: Name, input: HTMLInputElement) {
    const text = input.value;
    const done = editUnderWay();
    try {
      const found = text.trim() ? await readNumber(text) : null;
      if (input.value !== text) return;
      const isNumber = typeof found === "number";
      changeNumber(step, {
        [name]: isNumber ? found : IF_EMPTY[name],
        [`unread_${name}`]: isNumber || found === null ? undefined : text,
      });
      // A sign or a point alone is no mistake yet.
      const isBegun = /^\s*[-−+]?[.,]?$/.test(text);
      setMistakes((others) => ({ ...others, [name]: isNumber || isBegun ? null : found }));
    } finally {
      done();
    }
  }
  const field = (name: Name) => (
    <label class="field">
      <span>{t(`author.${name}`)}</span>
      <input
        type="text"
        class="author-number"
        autocomplete="off"
        maxLength={40}
        aria-invalid={Boolean(mistakes[name])}
        placeholder={String(IF_EMPTY[name] ?? "")}
        defaultValue={first[`unread_${name}`] ?? (first[name] === IF_EMPTY[name] ? "" : String(first[name]))}
        onInput={({ currentTarget }) => read(name, currentTarget)}
      />
    </label>
  );
  const mistake = mistakes.value ?? mistakes.tolerance ?? (answer.tolerance < 0 && note("author.below_zero"));
  return (
    <>
      <div class="bar">
        {field("value")}
        {field("tolerance")}
      </div>
      <p class={mistake ? "warning" : "hint"}>{say(mistake || whatIsRight(answer))}</p>
    </>
  );
}
