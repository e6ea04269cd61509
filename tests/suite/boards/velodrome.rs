use super::board;

#[test]
fn both_halves_of_the_thirty_squares_are_alike() {
    let track = board("velodrome");
    assert_eq!(track.length(), 30);
    let row = |distance| -> Vec<_> {
        let squares = track.squares().iter().filter(|square| square.distance == distance);
        squares.map(|square| (square.from_inside, square.marks.clone(), square.links.len())).collect()
    };
    for distance in 0..15 {
        assert_eq!(row(distance), row(distance + 15), "at {distance}");
    }
}

#[test]
fn outer_squares_lie_outside_the_curves_and_are_never_dark() {
    let track = board("velodrome");
    for square in track.squares() {
        assert_eq!(square.marks.contains_key("outer"), square.from_inside == 1, "{}", square.name);
        assert!(!square.marks.contains_key("dark") || (square.from_inside, square.beside.len()) == (0, 1));
    }
    assert_eq!(track.squares().iter().filter(|square| square.marks.contains_key("dark")).count(), 8);
}

#[test]
fn either_lane_of_a_curve_can_be_entered_and_left() {
    let track = board("velodrome");
    let steps = |name| -> Vec<&str> {
        let links = &track.square(track.find(name).unwrap()).links;
        links.iter().map(|link| track.square(link.to).name.as_str()).collect()
    };
    assert_eq!(steps("Home straight:3a"), ["First curve:1a", "First curve:1b"]);
    assert_eq!(steps("Back straight:7a"), ["Last curve:1a", "Last curve:1b"]);
    assert_eq!(steps("First curve:8b"), ["Back straight:1a"]);
}
