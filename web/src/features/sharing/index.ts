/** Links, pages, pictures and files that leave the page. */

export { Contents, useTicks } from "./Contents";
export { Copyable } from "./Copyable";
export { activityAddress, hasHostQuery } from "./hostAddress";
export { ownCopy, ownDraft, wholeOf } from "./ownCopies";
export { Share } from "./Share";
export { activityPage } from "./savedPage";
export { Download, useDownloads, withLink } from "./waysOut";
