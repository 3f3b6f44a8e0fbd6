import { empty } from "../lib/ui.js";

/** @type {import("../types.js").Tab} */
export const overviewTab = { id: "overview", label: "Overview", draw: ({ run }) => empty(run.state, run.reason) };
