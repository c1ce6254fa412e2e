//! The numbers behind the picture: those under a pointer, and all of them as a table.

use plumbline::files::{Cell, Sheet};
use plumbline::order::Order;
use plumbline::tr;
use plumbline::words::Language;

use crate::geometry::{around, decimate, is_finite};
use crate::{Chart, Extent, Frame, Ink, Layer, Point, Scale, Shape};

/// Each stretch keeps up to four points, so a table is complete up to four times as many rows.
const TABLE_STRETCHES: usize = 10_000;

/// A point of the data, and the layer that it belongs to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probe {
    pub layer: usize,
    pub point: Point,
}

/// One layer's value at some x, or a band's two.
#[derive(Clone, Debug, PartialEq)]
pub struct Readout {
    pub name: String,
    pub ink: Ink,
    pub values: Vec<f64>,
}

/// The value of a run at exactly `x`.
fn value_at(run: &[Point], x: f64) -> Option<f64> {
    let from = run.partition_point(|point| point.0 < x);
    run[from..].iter().take_while(|point| point.0 == x).map(|point| point.1).find(|y| y.is_finite())
}

impl Frame {
    fn probes<'a>(&'a self, chart: &'a Chart) -> impl Iterator<Item = Probe> + 'a {
        let is_probed = |layer: &Layer| !layer.name.is_empty() && !matches!(layer.shape, Shape::Band { .. });
        let layers = self.shown.iter().enumerate().filter(move |(index, _)| is_probed(&chart.layers[*index]));
        let all = layers.flat_map(|(layer, runs)| runs.iter().flatten().map(move |&point| Probe { layer, point }));
        all.filter(|probe| self.place_of(&chart.layers[probe.layer], probe.point).is_some())
    }

    /// The drawn point nearest to a place. Height counts for less, so that a sweep visits the readings in turn.
    pub fn nearest(&self, chart: &Chart, (across, down): Point) -> Option<Probe> {
        let distance = |probe: &Probe| {
            let (x, y) = self.place_of(&chart.layers[probe.layer], probe.point).unwrap_or_default();
            (x - across).abs() + 0.15 * (y - down).abs()
        };
        self.probes(chart).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The first drawn point after `x`, or the last before it.
    pub fn neighbour(&self, chart: &Chart, x: f64, after: bool) -> Option<Probe> {
        let sign = if after { 1.0 } else { -1.0 };
        let beyond = self.probes(chart).filter(|probe| sign * probe.point.0 > sign * x);
        beyond.min_by(|a, b| (sign * a.point.0).total_cmp(&(sign * b.point.0)))
    }
}

impl Chart {
    /// Every named layer's value at the probe's x.
    pub fn readouts(&self, probe: Probe) -> Vec<Readout> {
        let readout = |(index, layer): (usize, &Layer)| {
            let values: Vec<f64> = match index == probe.layer {
                true => vec![probe.point.1],
                false => layer.shape.runs().into_iter().filter_map(|run| value_at(run, probe.point.0)).collect(),
            };
            (!values.is_empty()).then(|| Readout { name: layer.name.clone(), ink: layer.ink, values })
        };
        self.named().filter_map(readout).collect()
    }

    /// An axis of dates needs no label, but its column does.
    fn x_name(&self, language: Language) -> String {
        match self.x.scale {
            _ if !self.x.label.is_empty() => self.x.label.clone(),
            Scale::Time(_) => tr!(language, "Time", "时间"),
            _ => "x".into(),
        }
    }

    /// An x as a table holds it.
    pub fn x_cell(&self, x: f64) -> Cell {
        match &self.x.scale {
            Scale::Time(clock) => Cell::Time(*clock, x),
            Scale::Linear | Scale::Count | Scale::Log => x.into(),
        }
    }

    /// The numbers within a window, a column for each named run, and whether rows had to be left out.
    /// A long record keeps the highest and the lowest value of each short stretch.
    pub fn sheet(&self, (from, to): Extent, language: Language) -> (Sheet, bool) {
        let edges: Vec<f64> =
            (0..=TABLE_STRETCHES).map(|k| from + (to - from) * k as f64 / TABLE_STRETCHES as f64).collect();
        let (mut header, mut columns) = (vec![self.x_name(language)], vec![]);
        let (mut xs, mut thinned) = (vec![], false);
        for (_, layer) in self.named() {
            let runs = layer.shape.runs();
            let suffixes: &[&str] = if runs.len() == 2 { &[" (−)", " (+)"] } else { &[""] };
            for (run, suffix) in runs.into_iter().zip(suffixes).filter(|(run, _)| !run.is_empty()) {
                let run = around(run, (from, to));
                let kept = decimate(run, &edges);
                thinned |= kept.len() < run.len();
                xs.extend(kept.into_iter().filter(is_finite).map(|point| point.0).filter(|x| (from..=to).contains(x)));
                header.push(format!("{}{suffix}", layer.name));
                columns.push(run);
            }
        }
        xs.order_by(f64::total_cmp);
        xs.dedup();
        let row =
            |x: f64| [self.x_cell(x)].into_iter().chain(columns.iter().map(|run| value_at(run, x).into())).collect();
        (Sheet { name: self.y.label.clone(), header, rows: xs.into_iter().map(row).collect() }, thinned)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Axis, Stroke};

    fn chart() -> Chart {
        let layers = vec![
            Layer::band("band", Ink::Accent, [(1.0, 4.0, 8.0), (2.0, 4.0, 9.0)]),
            Layer::line("read", Ink::Reading, Stroke::Beaded, vec![(0.0, 1.0), (1.0, 2.0)]),
            Layer::line("said", Ink::Accent, Stroke::Solid, vec![(1.0, 6.0), (2.0, 7.0)]),
        ];
        Chart::new(Axis::linear("x"), Axis::linear("y"), layers)
    }

    #[test]
    fn the_pointer_finds_the_nearest_point_and_reads_every_layer_there() {
        let (chart, frame) = (chart(), Frame::new(&chart(), (400.0, 300.0), None));
        let probe = frame.nearest(&chart, frame.place((1.1, 2.5))).unwrap();
        assert_eq!(probe, Probe { layer: 1, point: (1.0, 2.0) });
        let values: Vec<_> = chart.readouts(probe).into_iter().map(|readout| readout.values).collect();
        assert_eq!(values, [vec![2.0], vec![6.0], vec![4.0, 8.0]]);
        assert_eq!(frame.neighbour(&chart, 1.0, true).unwrap().point, (2.0, 7.0));
        assert_eq!(frame.neighbour(&chart, 0.0, false), None);
    }

    #[test]
    fn the_table_has_a_row_for_each_x_and_blanks_where_a_layer_has_none() {
        let (sheet, thinned) = chart().sheet((0.0, 2.0), Language::English);
        assert_eq!(sheet.header, ["x", "read", "said", "band (−)", "band (+)"]);
        assert_eq!(sheet.rows[0], [0.0.into(), 1.0.into(), Cell::Blank, Cell::Blank, Cell::Blank]);
        assert!(sheet.rows.len() == 3 && !thinned);
    }
}
