// Prints Markdown, and remembers the targets that were missed.

export const misses = [];

/** The text, marked and remembered if its target is not met. */
export function judged(what, text, met) {
  if (met) return text;
  misses.push(`${what}: ${text}`);
  return `**${text} (missed)**`;
}

export const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);

/** Starts a table whose first column is text and whose others are figures. */
export function table(title, ...columns) {
  console.log(`\n### ${title}\n`);
  row(...columns);
  console.log(`|---|${"--:|".repeat(columns.length - 1)}`);
}

export const count = (value) => Math.round(value).toLocaleString("en");
export const time = (seconds) =>
  seconds < 1 ? `${+(1000 * seconds).toPrecision(3)} ms` : `${+seconds.toPrecision(3)} s`;
export const percent = (share) => `${(100 * share).toFixed(2)}%`;
/** The least of the values that this share of them do not exceed. */
export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
export const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
