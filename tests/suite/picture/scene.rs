//! How marks look.

use chicane::picture::{Layout, Look, Paint, Palette, Scene, Shape};
use chicane::track::{Colour, MarkDeclaration, MarkKind, MarkRole, MarkStyle, Track};

use super::layout::EIGHT;
use crate::table::{built_in, built_in_track};
use crate::track::{OVAL, declared, track};

fn texts_on(track: &Track, marks: &[MarkDeclaration], square: &str) -> Vec<String> {
    let layout = Layout::new(track);
    let ribbon = &layout.square(track.find(square).unwrap()).ribbon;
    let shapes = Scene::new(track, &layout, marks, &Palette::LIGHT).shapes.into_iter();
    shapes
        .filter_map(|shape| match shape {
            Shape::Text(text) if ribbon.contains(text.centre) => Some(text.text),
            _ => None,
        })
        .collect()
}

#[test]
fn a_square_shows_its_number_its_sign_or_its_place_on_the_grid() {
    let oval = track(OVAL);
    let marks = [
        MarkDeclaration { times: 30, ..declared("limit", MarkKind::Number) },
        MarkDeclaration { sign: Some("P".to_owned()), ..declared("pit_box", MarkKind::Flag) },
    ];
    assert_eq!(texts_on(&oval, &marks, "Turn 1:3a"), ["150"]);
    assert_eq!(texts_on(&oval, &[], "Turn 1:2b"), ["4"]);
    assert_eq!(texts_on(&oval, &marks, "Pit lane:5"), ["P"]);
    assert_eq!(texts_on(&oval, &marks, "Grid straight:3b"), ["3"]);
    assert!(texts_on(&oval, &marks, "Turn 1:2a").is_empty());
}

#[test]
fn a_sign_under_a_bridge_shows_on_its_deck() {
    let eight = track(&EIGHT.replace("name = 'Under',", "name = 'Under', at.5a.toll = 7,"));
    let (layout, under) = (Layout::new(&eight), eight.find("Under:5a").unwrap());
    assert_ne!(layout.square_at(layout.square(under).centre), Some(under));
    let shapes = Scene::new(&eight, &layout, &[], &Palette::LIGHT).shapes;
    let is_asphalt =
        |shape: &&Shape| matches!(shape, Shape::Ribbon { paint, .. } if *paint == Palette::LIGHT.asphalt);
    let mut on_top = shapes.iter().rev().take_while(|shape| !is_asphalt(shape));
    let ribbon = &layout.square(under).ribbon;
    assert!(
        on_top.any(|shape| matches!(shape, Shape::Text(it) if it.text == "7" && ribbon.contains(it.centre)))
    );
}

#[test]
fn a_look_comes_from_the_declaration_and_never_from_the_name() {
    let flag = |name| declared(name, MarkKind::Flag);
    let stated = MarkDeclaration {
        colour: Some(Colour(1, 2, 3)),
        style: Some(MarkStyle::Dot),
        role: Some(MarkRole::Curve),
        ..flag("a")
    };
    let looks = Look::of_declared(&[stated, MarkDeclaration { role: Some(MarkRole::PitBox), ..flag("b") }]);
    assert_eq!(
        (looks[0].colour, looks[0].style, looks[1].style),
        (Colour(1, 2, 3), MarkStyle::Dot, MarkStyle::Box)
    );

    let shapes = |name| {
        let lap = track(&format!("[[section]]\nname = 'A'\nsquares = 20\nat.3-5 = {{ {name} = true }}"));
        Scene::new(&lap, &Layout::new(&lap), &[], &Palette::DARK).shapes
    };
    assert!(shapes("red") == shapes("line") && shapes("red") == shapes("pit_box"));
}

#[test]
fn an_undeclared_mark_that_runs_all_the_way_is_a_line() {
    let lap =
        track("lanes = 2\n[[section]]\nname = 'A'\nsquares = 20\nat.a = { a = true }\nat.1-4 = { b = true }");
    let styles: Vec<MarkStyle> = Look::of_all(&lap, &[]).iter().map(|look| look.style).collect();
    assert_eq!(styles, [MarkStyle::Line, MarkStyle::Fill]);
}

#[test]
fn a_filled_square_can_be_told_from_the_road_in_grey() {
    let lap = track("[[section]]\nname = 'A'\nsquares = 20\nat.3 = { wet = true }");
    let layout = Layout::new(&lap);
    let square = &layout.square(lap.find("A:3").unwrap()).ribbon;
    for palette in [Palette::LIGHT, Palette::DARK, Palette::PLAIN] {
        for colour in [
            palette.asphalt.colour,
            Colour(200, 0, 0),
            Colour(0, 0, 255),
            Colour(0, 0, 0),
            Colour(255, 255, 255),
        ] {
            let marks = [MarkDeclaration { colour: Some(colour), ..declared("wet", MarkKind::Flag) }];
            let fill: Option<Paint> =
                Scene::new(&lap, &layout, &marks, &palette).shapes.iter().find_map(|shape| match shape {
                    Shape::Ribbon { ribbon, paint } if ribbon == square => Some(*paint),
                    _ => None,
                });
            assert!((fill.unwrap().grey() - palette.asphalt.grey()).abs() >= 0.2, "{colour:?}");
        }
    }
}

#[test]
fn a_number_that_colours_a_whole_section_is_written_once_beside_it() {
    let oval = track(&OVAL.replace("name = \"Turn 1\"", "name = \"Turn 1\"\nat.1-5 = { stops = 77 }"));
    let stops = [MarkDeclaration { style: Some(MarkStyle::Fill), ..declared("stops", MarkKind::Number) }];
    let shapes = Scene::new(&oval, &Layout::new(&oval), &stops, &Palette::LIGHT).shapes;
    assert_eq!(shapes.iter().filter(|shape| matches!(shape, Shape::Text(it) if it.text == "77")).count(), 1);
    assert!(texts_on(&oval, &stops, "Turn 1:1a").is_empty());
}

#[test]
fn the_finish_line_crosses_the_pit_lane_where_its_lap_is_counted() {
    for text in [include_str!("../track/files/inside.toml"), include_str!("../track/files/outside.toml")] {
        let lap = track(text);
        let layout = Layout::new(&lap);
        let pits = lap.sections()[4].lanes[0].iter().map(|&id| lap.square(id).links[0]);
        let past = pits.filter(|link| link.crosses_line).map(|link| link.to).next().unwrap();
        let edge = layout.square(past).ribbon.point(0.0, 0.5);
        let shapes = Scene::new(&lap, &layout, &[], &Palette::LIGHT).shapes;
        let is_chequer = |shape: &&Shape| {
            matches!(shape, Shape::Polygon { paint, .. } if paint.grey() < 0.2)
                && shape.bounds().center().distance(edge) < 0.6 * layout.lane_width()
        };
        assert_eq!(shapes.iter().filter(is_chequer).count(), 12);
    }
}

#[test]
fn the_flag_of_an_open_road_is_where_the_mark_that_means_finish_begins() {
    let (rules, stage) = (built_in("peloton"), built_in_track("three-valleys"));
    let layout = Layout::new(&stage);
    let chequers_before = |marks: &[MarkDeclaration], square: &str| {
        let edge = layout.square(stage.find(square).unwrap()).ribbon.point(0.0, 0.5);
        let is_chequer = |shape: &&Shape| {
            matches!(shape, Shape::Polygon { paint, .. } if paint.grey() < 0.2)
                && shape.bounds().center().distance(edge) < 0.5 * layout.lane_width()
        };
        Scene::new(&stage, &layout, marks, &Palette::LIGHT).shapes.iter().filter(is_chequer).count()
    };
    assert!(chequers_before(rules.marks(), "Finish:1b") >= 10);
    assert_eq!(chequers_before(&[], "Finish:1b"), 0);
}

#[test]
fn only_a_motor_circuit_has_kerbs_and_each_landscape_has_its_own_scenery() {
    let seen = |scenery: &str| {
        let track = track(&format!("scenery = '{scenery}'\n{OVAL}"));
        let (layout, palette, pictures) = (Layout::new(&track), Palette::LIGHT, Default::default());
        let bare = Scene::with_pictures(&track, &layout, &[], &palette, &pictures);
        let amid = Scene::with_scenery(&track, &layout, &[], &palette, &pictures);
        let is_no_number =
            |shape: &&Shape| !matches!(shape, Shape::Text(it) if it.text.parse::<u8>().is_ok());
        let road: Vec<Shape> = bare.shapes.iter().filter(is_no_number).cloned().collect();
        assert!(road.len() < bare.shapes.len(), "only a board that is raced on has no grid numbers");
        assert!(amid.shapes.ends_with(&road) && amid.bounds == bare.bounds);
        let is_kerb = |shape: &Shape| matches!(shape, Shape::Ribbon { paint, .. } if *paint == palette.kerb);
        (bare.shapes.iter().any(is_kerb), amid.shapes.len() > road.len(), amid.ground == palette.ground)
    };
    assert_eq!(seen("circuit"), (true, true, true));
    assert_eq!(seen("country"), (false, true, true));
    assert_eq!(seen("desert"), (false, true, false));
    assert_eq!(seen("arena"), (false, true, false));
    assert_eq!(seen("none"), (false, false, true));
}

#[test]
fn pieces_and_dice_look_as_the_rules_say() {
    use chicane::check::PieceShape;
    use chicane::{BuiltIns, Rules, Source};
    let rules = |lines: &str| {
        let text = format!("language 1\ngame \"A\"\nplayers 2\naction round {{ end }}\n{lines}");
        Rules::load(Source::new("a.rules", text), &BuiltIns)
    };
    let plain = rules(
        "piece car\npiece counter\npiece punt, 2 each, shape boat\ndie d6 = 1 to 6\ndie green_die = 1 to 6",
    )
    .unwrap();
    let shapes = ["car", "counter", "punt"].map(|kind| plain.shape_of(kind));
    assert_eq!(shapes, [PieceShape::Car, PieceShape::Pawn, PieceShape::Boat]);
    assert_eq!(["d6", "green die"].map(|die| plain.colour_of_die(die)), [None, Colour::named("green")]);
    let motors =
        rules("mark slow: number, means limit\npiece kart\ndie fast = 2 to 4 \"red\", colour \"#08f\"")
            .unwrap();
    assert_eq!(
        (motors.shape_of("kart"), motors.colour_of_die("red")),
        (PieceShape::Car, Some(Colour(0, 0x88, 0xff)))
    );
    let dice = rules("die d6 = 1 to 6\ndie d12 = 1 to 12, colour blue").unwrap();
    let game = chicane::Game::new(&dice, None, &chicane::Setup::new(2, chicane::Driver::Random)).unwrap();
    let looks = chicane::picture::DieLook::of_all(game.program());
    assert_eq!(
        looks.iter().map(|(label, look)| (&**label, look.has_pips)).collect::<Vec<_>>(),
        [("d6", true), ("d12", false)]
    );
    // The new word reserves no name.
    assert!(rules("option shape = 2\npiece car, shape each").is_ok());
    let refusal = rules("piece car, shape bicycel").unwrap_err().to_string();
    assert!(refusal.contains("did you mean `bicycle`?"), "{refusal}");
    let shipped =
        [("cycling-sprint", "rider"), ("motogp", "bike"), ("two-tanks", "tank"), ("trajectory", "car")];
    let shapes = shipped.map(|(game, kind)| Rules::open(game, &BuiltIns).unwrap().shape_of(kind));
    assert_eq!(shapes, [PieceShape::Bicycle, PieceShape::Bike, PieceShape::Tank, PieceShape::Car]);
}

#[test]
fn a_figure_lies_along_the_way_that_it_faces() {
    use chicane::check::PieceShape::{Bicycle, Bike, Boat, Car, Pawn, Tank};
    let size = |shape: chicane::check::PieceShape, reach: (f64, f64)| {
        let parts = shape.shapes(Colour(200, 0, 0), (50.0, 50.0).into(), reach.into());
        let bodies = parts.iter().filter(|part| matches!(part, Shape::Polygon { .. }));
        bodies.map(Shape::bounds).reduce(|all, part| all.union(part)).unwrap().size()
    };
    for shape in [Car, Bike, Bicycle, Tank, Boat] {
        let (east, south) = (size(shape, (10.0, 0.0)), size(shape, (0.0, 10.0)));
        assert!(east.width > 1.3 * east.height && east.width <= 20.0, "{shape:?}");
        assert_eq!((east.width, east.height), (south.height, south.width));
    }
    assert_eq!(size(Pawn, (10.0, 0.0)), size(Pawn, (0.0, 10.0)));
}
