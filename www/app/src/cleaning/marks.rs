//! Findings and edits as layers of a chart.

use plumbline::prepare::clean::{Cleaning, Finding, FindingKind};
use plumbline::record::Series;

use plumbline::tr;
use plumbline::words::Language;
use plumbline_chart::{Ink, Layer, Marker, Shape, Stroke};

/// `used` holds the readings that the model was given.
pub fn layers(
    raw: &Series,
    used: &Series,
    cleaning: &Cleaning,
    findings: &[Finding],
    language: Language,
) -> Vec<Layer> {
    let mut layers = vec![as_read(raw, cleaning, findings, language)];

    let aside = tr!(language, "Set aside", "已剔除");
    for &Finding { kind, time, value, set_aside } in findings {
        let here = |marker| Shape::Points(vec![(time, used.value_at(time).unwrap_or(value))], marker);
        let (name, ink, shape) = match kind {
            _ if set_aside => (aside.clone(), Ink::Alarm, Shape::Points(vec![(time, value)], Marker::Cross)),
            FindingKind::DatumReset => (kind.words(language), Ink::Watch, Shape::Mark(time, Stroke::Dashed)),
            FindingKind::Jump { .. } => (kind.words(language), Ink::Watch, here(Marker::Triangle)),
            FindingKind::Stuck { until, .. } => (kind.words(language), Ink::Watch, Shape::Span((time, until))),
            FindingKind::Gap { until } => (kind.words(language), Ink::Nth(3), Shape::Span((time, until))),
            _ => (FindingKind::Peak.words(language), Ink::Watch, here(Marker::Ring)),
        };
        // Each kind stands once in the legend.
        match (layers.iter_mut().find(|layer| layer.name == name).map(|layer| &mut layer.shape), shape) {
            (Some(Shape::Points(points, _)), Shape::Points(more, _)) => points.extend(more),
            (Some(_), shape) => layers.push(Layer::new("", ink, shape)),
            (None, shape) => layers.push(Layer { pinned: set_aside, ..Layer::new(name, ink, shape) }),
        }
    }
    layers
}

/// The raw readings outside the period or on an earlier datum, which the model did not get as they are.
fn as_read(raw: &Series, cleaning: &Cleaning, findings: &[Finding], language: Language) -> Layer {
    let last_reset = cleaning.resets.iter().copied().fold(f64::MIN, f64::max);
    let is_aside = |time: f64| {
        findings
            .get(findings.partition_point(|found| found.time < time))
            .is_some_and(|found| found.time == time && found.set_aside)
    };
    let differs = |time: f64| time < last_reset || !cleaning.covers(time);
    let mut points: Vec<_> = raw
        .readings()
        .filter(|&(time, _)| !is_aside(time))
        .map(|(time, value)| (time, if differs(time) { value } else { f64::NAN }))
        .collect();
    points.dedup_by(|next, last| next.1.is_nan() && last.1.is_nan());
    if points.iter().all(|point| point.1.is_nan()) {
        points.clear();
    }
    Layer::line(tr!(language, "As read", "原始测值"), Ink::Muted, Stroke::Beaded, points)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn readings_set_aside_share_one_layer_that_does_not_stretch_the_axis() {
        let mut raw =
            Series::new("P1", (0..40).map(f64::from).collect(), (0..40).map(|i| f64::from(i + i % 3)).collect());
        raw.values[20] = 1e6;
        let cleaning = Cleaning { set_aside: vec![5.0, 6.0], ..Cleaning::default() };
        let used = cleaning.without_gross_errors(&cleaning.edited(&raw));
        let layers = layers(&raw, &used, &cleaning, &cleaning.findings(&raw), Language::English);
        assert_eq!(layers[1].shape, Shape::Points(vec![(5.0, 7.0), (6.0, 6.0), (20.0, 1e6)], Marker::Cross));
        assert!(layers[1].pinned && layers.len() == 2);
    }
}
