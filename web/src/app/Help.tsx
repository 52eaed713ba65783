/** The keys, the data's credits, and the notices of what the page bundles. */

import { opening } from "../python/opening";
import { t } from "../text/language";
import { Dialog } from "../ui/popups";

const KEYS = {
  refit: "R",
  undo: "Ctrl+Z, Ctrl+Shift+Z",
  cursor: "← → ↑ ↓",
  add: "Enter",
  choose: "N, B",
  remove: "Delete",
  step: "Page Down, Page Up",
  enlarge: "1, 2, 3",
  fill: "F",
  hide: "H",
  lock: "L",
  bell: "G",
  raw: "W",
  present: "P",
  escape: "Esc",
  help: "?",
};

export function Help({ onClose }: { onClose(): void }) {
  const notices = document.querySelector<HTMLTemplateElement>("#notices")?.content.textContent;
  return (
    <Dialog title={t("app.help")} onClose={onClose}>
      <p>{t("app.help.intro")}</p>
      <h3>{t("app.help.keys")}</h3>
      <table>
        <tbody>
          {Object.entries(KEYS).map(([name, keys]) => (
            <tr key={name}>
              <th scope="row">
                <kbd>{keys}</kbd>
              </th>
              <td>{t(`app.key.${name}`)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <h3>{t("app.help.credits")}</h3>
      <ul>
        {opening.examples.map((name) => (
          <li key={name}>
            <strong>{t(`examples.${name}.title`)}</strong>: {t(`examples.${name}.credit`)}
          </li>
        ))}
      </ul>
      <details>
        <summary>{t("app.help.notices")}</summary>
        <pre lang="en">{notices}</pre>
      </details>
    </Dialog>
  );
}
