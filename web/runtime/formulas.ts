/** Print the formulas as MathML, so that the page needs no typesetter. */
import temml from "temml";
import formulas from "../formulas.json";

const rendered = Object.entries(formulas).map(([name, tex]) => [
  name,
  temml.renderToString(tex, { throwOnError: true }),
]);
console.log(JSON.stringify(Object.fromEntries(rendered)));
