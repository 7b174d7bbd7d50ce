const numbers = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

export const formatNumber = (value: number): string => numbers.format(value);

export const formatMebibytes = (bytes: number): string => `${formatNumber(bytes / 2 ** 20)} MiB`;

export const formatChange = (value: number): string =>
  (value < 0 ? "−" : "+") + formatNumber(Math.abs(value));

/** `count(2, "entity", "entities")` is "2 entities". */
export function count(amount: number, one: string, many = `${one}s`): string {
  return `${formatNumber(amount)} ${amount === 1 ? one : many}`;
}

export function formatDistance(centimetres: number): string {
  if (centimetres >= 100_000) return `${formatNumber(centimetres / 100_000)} km`;
  return centimetres >= 100 ? `${formatNumber(centimetres / 100)} m` : `${formatNumber(centimetres)} cm`;
}

/** A recorded entity without a name goes by its id, as in "#1207". Its last digit tells it from its neighbours. */
export const initial = (name: string): string =>
  /^#\d+$/.test(name) ? name.slice(-1) : ([...name][0]?.toUpperCase() ?? "");

/** The smallest of 1, 2 or 5 times a power of ten that is at least `least`. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => power * factor >= least) ?? 10);
}
