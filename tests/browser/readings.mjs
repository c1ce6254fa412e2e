// Files of readings for the tests, the same on every run.

const DAY = 86_400_000;

/** A dam that follows its reservoir and the season, and creeps. The last `blank` rows have loads but no reading. */
export function dam({ rows = 160, blank = 0, step = 7 * DAY, name = "crest_mm" } = {}) {
  const lines = [`date,${name},reservoir_level_m,air_temp_c`];
  for (let row = 0; row < rows + blank; row++) {
    const year = (2 * Math.PI * row * step) / (365.25 * DAY);
    const level = 210 + 12 * Math.sin(year + 1) + 4 * Math.sin(2.7 * year);
    const air = 11 - 9 * Math.cos(year);
    const noise = ((Math.sin(row * 12.9898) * 43758.5453) % 1) * 0.3;
    const crest = row < rows ? (0.4 * (level - 200) - 0.2 * air + 0.15 * year + noise).toFixed(2) : "";
    const time = new Date(Date.UTC(2015, 0, 5) + row * step).toISOString().slice(0, 19);
    lines.push(`${time},${crest},${level.toFixed(2)},${air.toFixed(1)}`);
  }
  return lines.join("\n") + "\n";
}

/** The rows of a CSV file with no quotes, each an object by the header. */
export function rowsOf(csv) {
  const [header, ...rows] = csv.trim().split(/\r?\n/).map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(header.map((name, column) => [name, row[column]])));
}
