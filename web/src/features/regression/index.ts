/** The Model place: choosing the regression, and the tabs that examine it. */

import "./state";

export { Coefficients } from "./coefficients/Coefficients";
export { ModelBar } from "./ModelBar";
export { Predict } from "./points/Predict";
export { CheckAndResiduals, Simulations, TestsAndComparison } from "./tabs";
export { keepAsBaseline } from "./tests/BaselineModel";
