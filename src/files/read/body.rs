//! Where the readings start, below whatever titles and instrument details come first.

use super::counted::names_time;
use super::grid::Grid;
use super::kind::Kind;
use super::stamp::Stamp;

const ROWS_WITH_NUMBERS: usize = 200;
const MOST_ROWS: usize = 20_000;
const MOST_CELLS: usize = 1_000_000;

/// The kinds of the cells in the first filled rows.
pub struct Head {
    rows: Vec<Row>,
}

struct Row {
    index: usize,
    kinds: Vec<Kind>,
}

impl Row {
    fn has(&self, is: impl Fn(Kind) -> bool) -> bool {
        self.kinds.iter().any(|&kind| is(kind))
    }

    fn has_number(&self) -> bool {
        self.has(|kind| kind == Kind::Number)
    }

    /// How many cells of kind `is` stand in columns that usually hold `usually`.
    fn count(&self, usual: &[Kind], usually: impl Fn(Kind) -> bool, is: impl Fn(Kind) -> bool) -> usize {
        self.kinds.iter().zip(usual).filter(|&(&kind, &usual)| usually(usual) && is(kind)).count()
    }

    fn among_numbers(&self, usual: &[Kind], kind: Kind) -> usize {
        self.count(usual, |usual| usual == Kind::Number, |found| found == kind)
    }
}

pub struct Body {
    pub start: usize,
    /// What each column usually holds.
    pub usual: Vec<Kind>,
}

impl Head {
    pub fn of(grid: &Grid, from: usize) -> Head {
        let (mut rows, mut with_numbers, mut cells) = (vec![], 0, 0);
        for index in (from..grid.height()).filter(|&row| grid.row_len(row) > 0).take(MOST_ROWS) {
            let row = Row { index, kinds: grid.row(index).map(Kind::of).collect() };
            with_numbers += usize::from(row.has_number());
            cells += row.kinds.len();
            rows.push(row);
            if with_numbers >= ROWS_WITH_NUMBERS || cells > MOST_CELLS {
                break;
            }
        }
        Head { rows }
    }

    /// Without a short table of station or calibration details that stands above the readings.
    pub fn past_details(mut self, grid: &Grid) -> Head {
        let runs: Vec<&[Row]> = self.rows.chunk_by(|a, b| a.has_number() == b.has_number()).collect();
        let main = (0..runs.len()).rev().filter(|&at| runs[at][0].has_number()).max_by_key(|&at| runs[at].len());
        let Some(main) = main.filter(|&main| main >= 2) else { return self };
        // Where a table has its dates, or else a column named as a time.
        let time_column = |at: usize| {
            let named =
                || grid.row(runs[at.checked_sub(1)?].last()?.index).position(|cell| names_time(cell.text, None));
            runs[at][0].kinds.iter().position(|kind| kind.is_time()).or_else(named)
        };
        let has_header =
            runs[main - 1].iter().any(|row| row.kinds.iter().filter(|&&kind| kind == Kind::Words).count() > 1);
        let is_detail = |at: usize| 3 * runs[at].len() <= runs[main].len() && time_column(at) != time_column(main);
        if has_header && time_column(main).is_some() && (0..main).rev().skip(1).step_by(2).all(is_detail) {
            let details: usize = runs[..main - 1].iter().map(|run| run.len()).sum();
            self.rows.drain(..details);
        }
        self
    }

    /// The row that holds the times, if they run across the top.
    pub fn times_across(&self, grid: &Grid) -> Option<usize> {
        let is_date = |kind: Kind| matches!(kind, Kind::Date | Kind::Ordinal);
        let dated_rows = self.rows.iter().filter(|row| row.has(is_date)).count();
        self.rows.iter().enumerate().take(30).find_map(|(at, row)| {
            let packed = |column: usize| {
                Some(grid.text(row.index, column)).filter(|text| text.len() == 8).and_then(Stamp::parse)
            };
            let dated =
                |(column, &kind): (usize, &Kind)| is_date(kind) || kind == Kind::Number && packed(column).is_some();
            let columns: Vec<usize> =
                row.kinds.iter().enumerate().filter(|&cell| dated(cell)).map(|(column, _)| column).collect();
            let below = |wanted: &dyn Fn(&Row, usize) -> bool| {
                self.rows[at + 1..]
                    .iter()
                    .take(30)
                    .map(|row| columns.iter().filter(|&&column| wanted(row, column)).count())
                    .sum::<usize>()
            };
            let numbers = below(&|row, column| {
                row.kinds.get(column) == Some(&Kind::Number) && Stamp::parse(grid.text(row.index, column)).is_none()
            });
            let dates = below(&|row, column| row.kinds.get(column).is_some_and(|&kind| is_date(kind)));
            let enough = columns.len() >= 5 || columns.len() >= 2 && dated_rows <= 2;
            (enough && numbers > dates || dated_rows == 0 && self.counts_across(grid, at)).then_some(row.index)
        })
    }

    /// Whether a row reads `period, 1, 2, 3` over rows that each start with a name.
    fn counts_across(&self, grid: &Grid, at: usize) -> bool {
        let (row, below) = (&self.rows[at], &self.rows[at + 1..]);
        let numbers: Vec<f64> = grid.row(row.index).skip(1).map_while(|cell| cell.text.parse().ok()).collect();
        let is_named = names_time(grid.text(row.index, 0), None);
        let counts = numbers.windows(2).all(|pair| if is_named { pair[1] > pair[0] } else { pair[1] == pair[0] + 1.0 });
        let has_name = |row: &Row| {
            row.kinds[0] == Kind::Words && !grid.text(row.index, 0).starts_with(|c: char| c.is_ascii_digit())
        };
        let is_first = !self.rows[..at].iter().any(Row::has_number);
        is_first
            && numbers.len() >= 3
            && counts
            && row.kinds[0] == Kind::Words
            && !below.is_empty()
            && below.iter().take(5).all(has_name)
    }

    /// Whether the file is one line of numbers, which can only be one series.
    pub fn is_one_line(&self) -> bool {
        matches!(&self.rows[..], [row] if row.kinds.len() >= 5 && !row.has(Kind::is_time))
    }

    /// The first row of the first run of rows that look like the rest.
    pub fn body(&self) -> Option<Body> {
        let (usual, is_dated) = self.usual_kinds()?;
        let mut runs: Vec<std::ops::Range<usize>> = vec![];
        for (at, row) in self.rows.iter().enumerate() {
            let follows = runs.last().is_some_and(|run| run.end == at);
            match runs.last_mut() {
                _ if !fits(row, &usual, is_dated, follows) => {}
                Some(run) if follows => run.end += 1,
                _ => runs.push(at..at + 1),
            }
        }
        let has_readings = |run: &std::ops::Range<usize>| {
            self.rows[run.clone()].iter().any(|row| row.among_numbers(&usual, Kind::Number) > 0)
        };
        let longest = runs.iter().filter(|run| has_readings(run)).map(|run| run.len()).max()?;
        let mut first = runs.iter().position(|run| run.len() >= longest.min(3) && has_readings(run))?;
        // A remark may stand between the first readings and the rest; a header may not, unless the rows
        // above it are complete and have a header of their own.
        let columns = usual.iter().filter(|&&kind| kind == Kind::Number).count();
        let is_header = |row: &Row| row.among_numbers(&usual, Kind::Words) > 0;
        while let Some(earlier) = first.checked_sub(1).map(|before| &runs[before]) {
            let is_complete = self.rows[earlier.start].among_numbers(&usual, Kind::Number) == columns;
            let is_headed =
                earlier.start > 0 && self.rows[earlier.start - 1].among_numbers(&usual, Kind::Words) == columns;
            let only_remarks = !self.rows[earlier.end..runs[first].start].iter().any(is_header);
            if !(only_remarks && has_readings(earlier)
                || is_complete
                    && (is_headed
                        || earlier.start == 0
                            && columns == 1
                            && !is_dated
                            && runs[first].start == earlier.end + 1
                            && earlier.len() > 1))
            {
                break;
            }
            first -= 1;
        }
        Some(Body { start: self.rows[runs[first].start].index, usual })
    }

    /// What each column holds in the rows that are most surely readings, and whether those rows have dates.
    pub fn usual_kinds(&self) -> Option<(Vec<Kind>, bool)> {
        let (dated, plain): (Vec<&Row>, Vec<&Row>) =
            self.rows.iter().filter(|row| row.has_number()).partition(|row| row.has(Kind::is_time));
        let reaches_down = dated.len() > 1
            && plain.get(plain.len() / 2).is_some_and(|middle| dated[dated.len() - 1].index > middle.index);
        let is_dated = !dated.is_empty() && (dated.len() >= plain.len() || reaches_down);
        let sure = if is_dated { &dated[..] } else { &plain[plain.len() / 3..] };
        let mut counts = vec![[0_usize; Kind::FILLED.len()]; sure.iter().map(|row| row.kinds.len()).max()?];
        for (column, kind) in sure.iter().flat_map(|row| row.kinds.iter().enumerate()) {
            if let Some(slot) = Kind::FILLED.iter().position(|filled| filled == kind) {
                counts[column][slot] += 1;
            }
        }
        let commonest = |counts: [usize; 5]| {
            Kind::FILLED
                .into_iter()
                .zip(counts)
                .filter(|&(_, count)| count > 0)
                .max_by_key(|&(_, count)| count)
                .map_or(Kind::Blank, |(kind, _)| kind)
        };
        Some((counts.into_iter().map(commonest).collect(), is_dated))
    }
}

fn fits(row: &Row, usual: &[Kind], is_dated: bool, follows_readings: bool) -> bool {
    let (numbers, words) = (row.among_numbers(usual, Kind::Number), row.among_numbers(usual, Kind::Words));
    if is_dated {
        let has_time = row.count(usual, Kind::is_time, Kind::is_time) > 0;
        return has_time || follows_readings && numbers > words;
    }
    let leading = usual.iter().position(|&kind| kind == Kind::Number).and_then(|column| row.kinds.get(column));
    numbers > 0 && (words == 0 || leading == Some(&Kind::Number) && (follows_readings || numbers > words))
}
