/** Addresses for a scene or an activity, on the host that serves this page. */

/** The options that the page itself reads. */
const OWN_OPTION = /^(example|lesson|tab|lang|theme|present|embed)$/;

/** The host's part of the query may be an access token, so no address has it, and the host may then refuse. */
export const hasHostQuery = () =>
  [...new URLSearchParams(location.search).keys()].some((name) => !OWN_OPTION.test(name));

const page = () => `${location.protocol}//${location.host}${location.pathname}`;

export const addressOf = (text: string) => `${page()}#scene=${text}`;
export const activityAddress = (text: string) => `${page()}#activity=${text}`;

/** An iframe that may do all that the page does. */
export function embedCode(text: string): string {
  const frame = document.createElement("iframe");
  const attributes = {
    src: `${page()}?embed#scene=${text}`,
    title: "Tallyhill",
    width: "100%",
    height: "720",
    allow: "clipboard-write; fullscreen",
    sandbox: "allow-scripts allow-same-origin allow-downloads allow-forms allow-modals allow-popups",
  };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  return frame.outerHTML;
}
