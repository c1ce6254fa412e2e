//! The shared sort.

use plumbline::order::Order;
use plumbline::random::stream;
use rand::RngExt;

#[test]
fn ordering_agrees_with_the_standard_stable_sort() {
    for count in 0..80 {
        let mut random = stream(0, count);
        let mut ours: Vec<(u32, u64)> = (0..count).map(|index| (random.random_range(0..9), index)).collect();
        let mut standard = ours.clone();
        ours.order_by_number(|item| item.0.into());
        standard.sort_by_key(|item| item.0);
        assert_eq!(ours, standard);
    }
}
