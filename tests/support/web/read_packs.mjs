// Runs a packs.js on the packs and the images in the standard input, and prints what it gets.

import { readFileSync } from "node:fs";

const { halved, inflated, numbersOf, readPack } = await import(process.argv[2]);
const { packs, images } = JSON.parse(readFileSync(0, "utf8"));
const numbers = async (bytes) => {
  const blocks = readPack(await inflated(new Blob([Uint8Array.from(bytes)])));
  return [...numbersOf(blocks, Float32Array)];
};
const mipmaps = images.map((image) => [...halved(image).data]);
console.log(JSON.stringify({ numbers: await Promise.all(packs.map(numbers)), mipmaps }));
