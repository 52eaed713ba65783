/** Before each test file: give the document the real strings, formulas and opening scene. */
import { inject } from "vitest";

for (const [id, value] of Object.entries(inject("embedded"))) {
  const element = Object.assign(document.createElement("script"), { id, type: "application/json" });
  element.textContent = JSON.stringify(value);
  document.body.append(element);
}
