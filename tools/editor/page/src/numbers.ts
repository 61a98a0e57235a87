export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

export function rounded(value: number, decimals: number): number {
  return Number(value.toFixed(decimals));
}

export function secondsText(seconds: number): string {
  return `${seconds.toFixed(2)} s`;
}

export function percent(fraction: number): string {
  return `${100 * fraction}%`;
}

/** The smallest of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least `least`. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}
