/** The table, as a small spreadsheet. */

export { TableTab } from "./TableTab";
