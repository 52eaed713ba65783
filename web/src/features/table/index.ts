/** The table, as a small spreadsheet, and what it shows before any fit. */

export { TableTab } from "./TableTab";
