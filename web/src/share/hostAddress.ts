/** Addresses for a scene or an activity, on the host that serves this page. */

/** The options that the page reads. They would change what a link opens, so they stay behind. */
const OWN_OPTION = /^(example|lesson|tab|lang|theme|present|embed)(=|$)/;

/** The host's part of the query is kept to the letter, since it may be signed. */
function addressWith(fragment: string, options: string[]): string {
  const hosts = location.search
    .slice(1)
    .split("&")
    .filter((part) => part && !OWN_OPTION.test(part));
  const query = [...hosts, ...options].join("&");
  return `${location.href.split(/[?#]/)[0]}${query && `?${query}`}#${fragment}`;
}

export const addressOf = (text: string, ...options: string[]) => addressWith(`scene=${text}`, options);
export const activityAddress = (text: string) => addressWith(`activity=${text}`, []);

/** An iframe that may do all that the page does. */
export function embedCode(text: string): string {
  const frame = document.createElement("iframe");
  const attributes = {
    src: addressOf(text, "embed"),
    title: "Tallyhill",
    width: "100%",
    height: "720",
    allow: "clipboard-write; fullscreen",
    sandbox: "allow-scripts allow-same-origin allow-downloads allow-forms allow-modals allow-popups",
  };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  return frame.outerHTML;
}
