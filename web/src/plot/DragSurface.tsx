/** Lies over a plot on which one thing is moved, by dragging or with the arrow keys. */
import { dragHandlers, type Pixel } from "./input";

interface Props {
  testId: string;
  label: string;
  moveTo(at: Pixel): void;
  /** Rightward and upward. */
  stepBy(steps: [number, number]): void;
}

export function DragSurface({ testId, label, moveTo, stepBy }: Props) {
  return (
    <div
      class="surface grab"
      data-testid={testId}
      role="application"
      tabIndex={0}
      aria-label={label}
      {...dragHandlers(moveTo, stepBy)}
    />
  );
}
