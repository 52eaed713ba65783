import { embedded } from "../text/embedded";
import "./Formula.css";

/** MathML, which the build makes from `web/formulas.json`. */
const FORMULAS = embedded<Record<string, string>>("formulas");

export function Formula({ name }: { name: string }) {
  return <div class="formula" dangerouslySetInnerHTML={{ __html: FORMULAS[name] ?? "" }} />;
}
