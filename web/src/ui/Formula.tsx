import { embedded } from "../embedded";

/** MathML, which the build makes from `web/formulas.json`. */
const FORMULAS = embedded<Record<string, string>>("formulas");

export function Formula({ name }: { name: string }) {
  // biome-ignore lint/security/noDangerouslySetInnerHtml: the build's own markup, never a user's
  return <div class="formula" dangerouslySetInnerHTML={{ __html: FORMULAS[name] ?? "" }} />;
}
