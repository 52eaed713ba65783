/** Saving each piece of work in the browser, and the list of saved work. */

export { needingNoSaving, openSaved, recordToResume, startSaving } from "./autosave";
export { SavedMark } from "./SavedMark";
export { RecentWork, SavedWork } from "./SavedWork";
