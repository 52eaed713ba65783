/** The tabs of Model that have two parts. */
import { Parts } from "../../work/components/Parts";
import { ArrivalsTab } from "./arrivals/ArrivalsTab";
import { CheckTab } from "./check/CheckTab";
import { RowResiduals } from "./points/RowResiduals";
import { Simulate } from "./simulate/Simulate";
import { Compare } from "./tests/Compare";
import { TestsTab } from "./tests/TestsTab";
import "./tabs.css";

export const TestsAndComparison = () => <Parts parts={{ deviance: TestsTab, compare: Compare }} />;
export const CheckAndResiduals = () => <Parts parts={{ diagnosis: CheckTab, residuals: RowResiduals }} />;
export const Simulations = () => <Parts parts={{ samples: Simulate, arrivals: ArrivalsTab }} />;
