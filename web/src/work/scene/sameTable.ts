import type { Scene } from "../../core";

/** Whether two scenes differ in nothing but their views and titles. */
export function isSameTable(a: Scene, b: Scene): boolean {
  if (a.columns === b.columns) return true;
  const outline = ({ columns }: Scene) =>
    JSON.stringify(
      columns.map((c) => [
        c.name,
        c.kind,
        c.role,
        c.levels,
        c.order,
        c.aside ?? [],
        c.range,
        c.values.length,
      ]),
    );
  return (
    outline(a) === outline(b) &&
    a.columns.every(({ values }, i) => {
      const others = b.columns[i]?.values;
      return values === others || values.every((value, row) => Object.is(value, others?.[row]));
    })
  );
}
