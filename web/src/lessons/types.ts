/** A lesson file, as far as the page reads it. docs/teaching.md describes the format. */
import type { View } from "../scene/types";

export interface Lesson {
  name: string;
  steps: {
    example: string;
    view?: Partial<View>;
    tab?: string;
    part?: string;
    hide_fit?: boolean;
    answer: string;
  }[];
}
