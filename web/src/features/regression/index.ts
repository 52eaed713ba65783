/** The Model place: choosing the regression, and the tabs that examine it. */

import "./state";

export { ArrivalsTab } from "./arrivals/ArrivalsTab";
export { CheckTab } from "./check/CheckTab";
export { Coefficients } from "./coefficients/Coefficients";
export { ModelBar } from "./ModelBar";
export { PointsTab } from "./points/PointsTab";
export { Simulate } from "./simulate/Simulate";
export { keepAsBaseline } from "./tests/BaselineModel";
export { Compare } from "./tests/Compare";
export { TestsTab } from "./tests/TestsTab";
