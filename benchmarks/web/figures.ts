/** The median and the 95th percentile of some times. */
export function spread(milliseconds: readonly number[]): string {
  const sorted = [...milliseconds].sort((a, b) => a - b);
  const at = (share: number) => sorted[Math.floor(share * sorted.length)]?.toFixed(1);
  return `median ${at(0.5)} ms, 95% within ${at(0.95)} ms`;
}

/** Two centres on a river, 4 km a side. */
export const harbour = `{seed: 7, map: {width: 4000, height: 4000}, terrain: {use: river, width: 90},
  density: {use: centres, count: 2, radius: 1100}, roads: {use: lsystem, regularity: 0.7, block_size: 80}}`;
