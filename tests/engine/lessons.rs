//! Each lesson shows what its words say that it shows.

use plumbline::stats::{deviation, extent, mean};
use plumbline::study::lessons::Lessons;
use plumbline::study::lessons::by_hand::{ByHand, Fit, NOISE, Place};
use plumbline::study::lessons::dam::Dam;
use plumbline::study::lessons::fool::{Fool, Scores, Trick};
use plumbline::study::samples::Sample;

fn by_hand(c: f64, gamma: f64, epsilon: f64) -> Fit {
    ByHand { c, gamma, epsilon, seed: 0 }.fit().unwrap()
}

fn support_vectors(fit: &Fit) -> usize {
    fit.readings.iter().filter(|(_, place)| *place != Place::Inside).count()
}

#[test]
fn the_controls_start_within_their_ranges() {
    assert!(Lessons::default().is_in_range());
}

#[test]
fn each_reading_is_marked_by_where_it_lies_against_the_drawn_tube() {
    for (c, gamma, epsilon) in [(1.0, 10.0, 0.6), (0.01, 0.1, 1.0), (1000.0, 30.0, 0.3), (1000.0, 10_000.0, 2.0)] {
        let fit = by_hand(c, gamma, epsilon);
        for &((day, value), place) in &fit.readings {
            let beyond = (value - fit.curve[day as usize].1).abs() - epsilon;
            let is_there = match place {
                Place::Inside => beyond < 0.02,
                Place::OnEdge => beyond.abs() < 0.02,
                Place::Outside => beyond > -0.02,
            };
            assert!(is_there, "{place:?} but {beyond} beyond the tube at C {c}, gamma {gamma}");
        }
    }
}

#[test]
fn a_wider_tube_needs_fewer_support_vectors() {
    let counts = [0.0, 0.5, 1.5].map(|epsilon| support_vectors(&by_hand(1.0, 30.0, epsilon)));
    assert!(counts[0] == 40 && counts[1] < 25 && counts[2] < counts[1], "{counts:?}");
}

#[test]
fn the_closest_fit_is_far_from_the_best_next_year() {
    let (memorised, sound) = (by_hand(1000.0, 10_000.0, 0.0), by_hand(1.0, 50.0, 0.3));
    assert!(
        memorised.fitted_error < 0.02 && memorised.next_year_error > 1.5 * sound.next_year_error,
        "{} {} {}",
        memorised.fitted_error,
        memorised.next_year_error,
        sound.next_year_error
    );
    assert!(sound.next_year_error < 1.5 * NOISE, "{}", sound.next_year_error);
}

/// The mean over twenty walks of each error as a share of the last value's: flattering, honest, cured.
fn shares(fool: Fool) -> [f64; 3] {
    let all: Vec<Scores> = (0..20).map(|seed| Fool { seed, ..fool }.scores().unwrap()).collect();
    let share =
        |error: fn(&Scores) -> f64| mean(&all.iter().map(|s| error(s) / s.last_value.error).collect::<Vec<_>>());
    [share(|s| s.flattering.error), share(|s| s.honest.error), share(|s| s.cured.as_ref().map_or(0.0, |c| c.error))]
}

#[test]
fn every_trick_seems_to_beat_the_last_value_on_a_random_walk_and_no_honest_score_does() {
    for trick in Trick::ALL {
        let [flattering, honest, _] = shares(Fool { trick, ..Fool::default() });
        assert!(flattering < 0.9 && honest > 0.97, "{trick:?}: {flattering} and {honest}");
    }
}

#[test]
fn with_its_dial_at_nothing_a_leak_is_gone() {
    for trick in [Trick::Denoise, Trick::TuneOnTest] {
        let scores = Fool { trick, wavelet_levels: 0, tries: 1, ..Fool::default() }.scores().unwrap();
        assert_eq!(scores.flattering, scores.honest);
    }
}

#[test]
fn daily_changes_follow_the_trend_that_raw_levels_lose() {
    let [_, honest, cured] = shares(Fool { trick: Trick::RawLevels, ..Fool::default() });
    assert!(honest > 3.0 && cured < 0.9, "{honest} and {cured}");
}

#[test]
fn the_ends_of_every_dial_give_finite_scores() {
    let least = Fool { held_out: 5, wavelet_levels: 0, trend: 0.0, tries: 1, ..Fool::default() };
    let most = Fool { held_out: 50, wavelet_levels: 3, trend: 2.0, tries: 500, ..Fool::default() };
    for (trick, fool) in Trick::ALL.into_iter().flat_map(|trick| [(trick, least), (trick, most)]) {
        let scores = Fool { trick, ..fool }.scores().unwrap();
        assert!((scores.flattering.error + scores.honest.error).is_finite(), "{trick:?}");
    }
}

fn swing(values: &[f64]) -> f64 {
    let (low, high) = extent(values);
    high - low
}

#[test]
fn the_dam_splits_into_the_parts_that_it_was_simulated_from() {
    let (split, record) = (Dam::default().split().unwrap(), Sample::ConcreteDam.record());
    let level = record.find("Reservoir level").unwrap();
    let water: Vec<f64> =
        split.times.iter().map(|&t| 26.0 * ((level.value_at(t).unwrap() - 190.0) / 50.0).powi(3)).collect();
    let misfit: Vec<f64> = water.iter().zip(&split.parts[0]).map(|(truth, found)| truth - found).collect();
    assert!(deviation(&misfit) < 0.2 * deviation(&water), "{} of {}", deviation(&misfit), deviation(&water));
    // 0.75 mm a degree over a yearly range of about 17 degrees, and 2.5 mm of ageing in five years.
    assert!((swing(&split.parts[1]) - 13.0).abs() < 2.0, "{}", swing(&split.parts[1]));
    assert!((swing(&split.parts[2]) - 2.5).abs() < 1.5, "{}", swing(&split.parts[2]));
    assert!(split.unexplained < 1.0);
}

#[test]
fn creep_shows_in_what_water_and_temperature_leave_over() {
    let rise = |creep| {
        let left = Dam { creep, ..Dam::default() }.split().unwrap().irreversible;
        mean(&left[left.len() - 26..]) - mean(&left[130..156])
    };
    assert!((rise(3.0) - rise(0.0) - 5.25).abs() < 1.0, "{} and {}", rise(3.0), rise(0.0));
}

#[test]
fn half_a_year_fits_closely_with_parts_that_are_nonsense() {
    let split = Dam { months: 6, ..Dam::default() }.split().unwrap();
    let largest = split.parts.iter().map(|part| swing(part)).fold(0.0, f64::max);
    assert!(split.unexplained < 0.5 && largest > 3.0 * swing(&split.readings), "{largest}");
    assert!(Dam::MONTHS.into_iter().all(|months| Dam { months, ..Dam::default() }.split().is_ok()));
}
