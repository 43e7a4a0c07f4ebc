use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

const SEOUL: Point = Point { longitude: 126.978, latitude: 37.5665 };
const BUSAN: Point = Point { longitude: 129.0756, latitude: 35.1796 };

fn score_of(point: Point) -> f64 {
    encode(b"", point, &Tracer::off())
}

fn stored(point: Point) -> Point {
    Cell::of_score(score_of(point)).middle()
}

#[test]
fn scores_distances_and_letters_are_those_of_redis() {
    assert_eq!(score_of(SEOUL), 4077564854911468.0);
    assert_eq!(format!("{:.4}", meters_between(stored(SEOUL), stored(BUSAN))), "325203.1111");
    let palermo = Point { longitude: 13.361389, latitude: 38.115556 };
    assert_eq!(&standard_text(stored(palermo)), b"sqc8b49rny0");
}

fn points() -> impl Strategy<Value = Point> {
    (-179.0..179.0, -70.0..70.0).prop_map(|(longitude, latitude)| Point { longitude, latitude })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_point_is_in_the_score_range_of_each_of_its_cells(point in points(), depth in 1..=FULL_DEPTH) {
        prop_assert!(Cell::around(point, depth).scores().contains(&(score_of(point) as u64)));
        prop_assert!(meters_between(point, stored(point)) < 0.35);
    }

    #[test]
    fn the_cover_holds_every_point_of_the_circle(middle in points(), east in -1.0..1.0, north in -1.0..1.0, zoom in 0..12) {
        let (east, north): (f64, f64) = (east / f64::from(1 << zoom), north / f64::from(1 << zoom));
        let point = Point { longitude: middle.longitude + east, latitude: middle.latitude + north };
        let (home, bearings) = Shape::Circle { radius: meters_between(middle, point) }.cover(middle);
        let score = score_of(point) as u64;
        let holders = bearings.iter().filter(|&&to| home.neighbour(to).scores().contains(&score));
        prop_assert_eq!(holders.count(), 1);
    }
}
