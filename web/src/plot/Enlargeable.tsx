/** A plot, with what belongs to it, that can fill the screen. */
import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";
import { t } from "../text/language";
import { IconButton } from "../ui/controls";
import "./Enlargeable.css";

/** Which one fills the screen, and the way to choose another. */
export const Enlarging = createContext<{ enlarged: string | null; enlarge(id: string | null): void }>({
  enlarged: null,
  enlarge() {},
});

interface Props {
  id: string;
  title: string;
  class: string;
  /** Whether it has a button of its own for enlarging. The keys and Options reach every plot. */
  offered?: boolean;
  children: ComponentChildren;
}

export function Enlargeable({ id, title, class: extra, offered, children }: Props) {
  const { enlarged, enlarge } = useContext(Enlarging);
  const isLarge = enlarged === id;
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for a form's fields
    <div
      class={`enlargeable ${extra} ${isLarge ? "enlarged" : ""}`}
      role="group"
      aria-label={title}
      data-plot={id}
    >
      {children}
      {(isLarge || offered) && (
        <IconButton
          icon={isLarge ? "shrink" : "enlarge"}
          class="resize"
          label={t(isLarge ? "app.shrink" : "app.enlarge", { panel: title })}
          onClick={() => enlarge(isLarge ? null : id)}
        />
      )}
    </div>
  );
}

/** The plots that are on the page now, in reading order. */
export const plotsInView = () =>
  [...document.querySelectorAll<HTMLElement>("[data-plot]")].map((element) => ({
    id: element.dataset.plot ?? "",
    title: element.getAttribute("aria-label") ?? "",
    element,
  }));
