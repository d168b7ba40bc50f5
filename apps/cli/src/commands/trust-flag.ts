// The flag that `compare`, `report` and `history` share.
import { Option } from "commander";

export function trustFlag(): Option {
  return new Option("--trust-claims", 'count an "unsolvable" that nothing confirms as an answer');
}
