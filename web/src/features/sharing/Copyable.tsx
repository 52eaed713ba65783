import { useRef, useState } from "preact/hooks";
import { t } from "../../text/language";

interface Props {
  label: string;
  text: string;
  action: string;
  /** By the button or by the user's own keys. */
  onCopy?(): void;
}

/** A text with its Copy button. Where the clipboard is closed to the page, the user's own keys still reach it. */
export function Copyable({ label, text, action, onCopy }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState<"copied" | "blocked" | null>(null);
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("copied");
      onCopy?.();
    } catch {
      field.current?.focus();
      setOutcome("blocked");
    }
  }
  return (
    <>
      <div class="bar">
        <input
          ref={field}
          type="text"
          class="grow"
          readOnly
          aria-label={label}
          value={text}
          onCopy={onCopy}
          onFocus={(event) => event.currentTarget.select()}
        />
        <button type="button" onClick={copy}>
          {outcome === "copied" ? t("share.copied") : action}
        </button>
      </div>
      {outcome === "blocked" && (
        <p class="warning" role="alert">
          {t("share.copy_blocked")}
        </p>
      )}
    </>
  );
}
