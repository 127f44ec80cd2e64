// What the solver says, by its English template. A test finds any that is missing.

import { formulas } from "./formulas";
import { graphs } from "./graphs";
import { judge } from "./judge";
import { laws } from "./laws";
import { limits } from "./limits";
import { moves } from "./moves";
import { notation } from "./notation";
import { remarks } from "./remarks";
import { rules } from "./rules";
import { tables } from "./tables";

export * as lua from "./lua";

export const sentences: Record<string, string> = {
  ...formulas,
  ...graphs,
  ...judge,
  ...laws,
  ...limits,
  ...moves,
  ...notation,
  ...remarks,
  ...rules,
  ...tables,
};
