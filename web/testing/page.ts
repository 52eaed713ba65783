/** Before each test file: give the document the real strings, formulas and opening scene. */
import { inject } from "vitest";

for (const [id, value] of Object.entries(inject("embedded"))) {
  const element = Object.assign(document.createElement("script"), { id, type: "application/json" });
  element.textContent = JSON.stringify(value);
  document.body.append(element);
}

// Nothing is laid out here, so every letter is taken to be 0.6 em wide. The page measures at 100 pixels to the em.
const ruler = { measureText: (text: string) => ({ width: 60 * [...text].length }) };
Object.assign(HTMLCanvasElement.prototype, { getContext: () => ruler });
