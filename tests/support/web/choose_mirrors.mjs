// Runs a mirror_choice.js on the cases in the standard input, and prints each level's share.

import { readFileSync } from "node:fs";

const { mirrorShares } = await import(process.argv[2]);
const shares = JSON.parse(readFileSync(0, "utf8")).map(({ mirrors, sides, eye }) => {
  const found = mirrorShares(mirrors, sides, eye);
  return mirrors.map((_, number) => found.find(({ level }) => level === number)?.share ?? 0);
});
console.log(JSON.stringify(shares));
