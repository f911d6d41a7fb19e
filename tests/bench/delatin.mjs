// Prints delatin's time in seconds and its triangle count for a square .r32 map. Needs Node.js 26.
// usage: node delatin.mjs MAP MAX_ERROR, with $NODE_PATH at the node_modules that holds delatin
import { readFileSync } from 'node:fs';

const { default: Delatin } = await import(`${process.env.NODE_PATH}/delatin/index.js`);
const bytes = readFileSync(process.argv[2]);
const heights = new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
const resolution = Math.sqrt(heights.length);
let minMilliseconds = Infinity;
let mesh;
for (let run = 0; run < 2; run++) {
  const startTime = performance.now();
  mesh = new Delatin(heights, resolution, resolution);
  mesh.run(Number(process.argv[3]));
  minMilliseconds = Math.min(minMilliseconds, performance.now() - startTime);
}
console.log(minMilliseconds / 1000, mesh.triangles.length / 3);
