//! Denoising against PyWavelets' numbers.

use plumbline::prepare::wavelet::{Decomposition, Removed};

fn signal(count: u32) -> Vec<f64> {
    (0..count).map(f64::from).map(|i| 0.1 * i + libm::sin(0.3 * i) + 0.2 * libm::sin(0.7 * i * i)).collect()
}

#[test]
fn denoising_matches_pywavelets() {
    let raw = signal(40);
    let decomposition = Decomposition::new(&raw, 2).unwrap();
    let denoised = decomposition.denoised();
    let removed = Removed::between(&raw, &denoised);
    let ours = [decomposition.threshold(), denoised[0], denoised[20], denoised[39], removed.snr.unwrap(), removed.mse];
    for (ours, theirs) in ours.into_iter().zip([0.39410006, 0.22383123, 1.75394355, 3.01366677, 25.241623, 0.01579321])
    {
        assert!((ours / theirs - 1.0).abs() < 1e-6, "{ours} is not {theirs}");
    }
}

#[test]
fn the_levels_add_up_to_the_values_at_any_length() {
    for count in 72..80 {
        let raw = signal(count);
        let parts = Decomposition::new(&raw, 3).unwrap().parts();
        assert_eq!(parts.len(), 4);
        for (i, value) in raw.iter().enumerate() {
            assert!((parts.iter().map(|part| part[i]).sum::<f64>() - value).abs() < 1e-10);
        }
    }
}

#[test]
fn two_levels_need_thirty_six_values() {
    assert!(Decomposition::new(&signal(35), 2).is_none() && Decomposition::new(&signal(36), 2).is_some());
}
