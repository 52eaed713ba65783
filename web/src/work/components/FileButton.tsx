import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";

interface Props {
  onChosen(files: [File, ...File[]]): void;
  multiple?: boolean;
  accept?: string;
  testId?: string;
  class?: string;
  children: ComponentChildren;
}

/** A button that opens the browser's choice of files. */
export function FileButton({ onChosen, testId, class: style, children, ...options }: Props) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" class={style} onClick={() => input.current?.click()}>
        {children}
      </button>
      <input
        {...options}
        ref={input}
        type="file"
        hidden
        data-testid={testId}
        onChange={({ currentTarget }) => {
          const [first, ...others] = currentTarget.files ?? [];
          if (first) onChosen([first, ...others]);
          // Otherwise choosing the same file again would go unnoticed.
          currentTarget.value = "";
        }}
      />
    </>
  );
}
