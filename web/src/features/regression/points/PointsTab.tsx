/** The fit at one point: a prediction at a new one, or the residuals of those that there are. */
import { Parts } from "../../../work/components/Parts";
import { Predict } from "./Predict";
import { RowResiduals } from "./RowResiduals";
import "./points.css";

export const PointsTab = () => <Parts parts={{ predict: Predict, residuals: RowResiduals }} />;
