//! Tiles and posters at true scale.

use super::*;
use crate::files::{FileKind, built_in};
use crate::picture::board::Subject;
use crate::picture::{Layout, Palette, Paper, Pictures};
use crate::random::Stream;
use crate::track::Track;

/// With every tile printed.
fn whole(board: Size, paper: Paper) -> Result<Tiling, Diagnostic> {
    Tiling::new(board, paper, None)
}

#[test]
fn tiles_cover_the_board_overlap_and_fit_the_paper() {
    let mut random = Stream::new(5);
    for paper in Paper::ALL.into_iter().cycle().take(600) {
        let board = Size::new(40.0 + random.below(1800) as f64, 40.0 + random.below(1800) as f64);
        let tiling = whole(board, paper).unwrap();
        let (last, room) = ((tiling.columns - 1, tiling.rows - 1), picture_area(tiling.sheet));
        assert_eq!(tiling.tile((0, 0)).origin(), Point::ZERO);
        assert!(
            Point::new(tiling.tile(last).x1, tiling.tile(last).y1)
                .distance((board.width, board.height).into())
                < 1e-9
        );
        for (column, row) in tiling.places() {
            let (tile, next) = (tiling.tile((column, row)), tiling.tile((column + 1, row + 1)));
            assert!((tile.x1 - next.x0 - 10.0).abs() < 1e-9 && (tile.y1 - next.y0 - 10.0).abs() < 1e-9);
            assert!(tile.width() <= room.width() + 1e-9 && tile.height() <= room.height() + 1e-9);
        }
    }
}

#[test]
fn a_board_may_take_so_many_sheets_and_a_poster_be_so_large() {
    // Each upright sheet of A4 adds 258 mm to a strip.
    let strip = |sheets: usize| whole(Size::new(185.0, 10.0 + 258.0 * sheets as f64), Paper::A4);
    assert_eq!(strip(limits::PAGES).unwrap().count(), limits::PAGES);
    assert!(strip(limits::PAGES + 1).is_err());
    let fits = |page: f64| poster(&dotted(page - 2.0 * MARGIN, 1), 1.0).is_ok();
    assert!(fits(LARGEST_PAGE) && !fits(LARGEST_PAGE + 1.0));
}

/// A board with one line of so many points from side to side.
fn dotted(width: f64, points: usize) -> Scene {
    let mut line = vec![Point::ZERO; points];
    line[0].x = width;
    let (bounds, shapes) = (Rect::new(0.0, 0.0, width, 100.0), vec![Shape::line(line, 1.0, Paint::INK)]);
    Scene { title: String::new(), bounds, ground: Paint::WHITE, shapes }
}

#[test]
fn the_points_of_a_pdf_count_on_each_page() {
    let fits = |points| poster(&dotted(400.0, points), 1.0).is_ok();
    assert!(fits(limits::DOCUMENT_POINTS - 4) && !fits(limits::DOCUMENT_POINTS - 3));
    // Two tiles and the assembly map each show the line and the ground, which cost 12 points more.
    let tiling = whole(Size::new(400.0, 100.0), Paper::A4).unwrap();
    let pages = |points| tiling.pages(&dotted(400.0, points), None, 1.0, 20.0).map(|pages| pages.len());
    assert_eq!(pages(limits::DOCUMENT_POINTS / 3 - 12), Ok(3));
    assert!(pages(limits::DOCUMENT_POINTS / 3 - 11).is_err());
}

#[test]
fn the_paper_is_turned_to_save_sheets() {
    // A4 on its side shows 275 x 181 mm, so two such sheets span 540 mm. Upright it would take three.
    let tiling = whole(Size::new(540.0, 180.0), Paper::A4).unwrap();
    assert_eq!((tiling.columns, tiling.rows, tiling.sheet), (2, 1, Size::new(297.0, 210.0)));
}

#[test]
fn every_square_is_on_a_page_at_the_width_that_was_asked() {
    let track = Track::parse(&built_in(FileKind::Track, "test-oval").unwrap()).unwrap();
    let layout = Layout::new(&track);
    let board = Subject {
        track: &track,
        layout: &layout,
        looks: &[],
        palette: &Palette::LIGHT,
        pictures: &Pictures::default(),
        has_square_names: false,
    }
    .framed();
    for square_mm in [12.0, 20.0, 33.5] {
        let scale = square_mm / layout.lane_width();
        let tiling = whole(board.bounds.size() * scale, Paper::Letter).unwrap();
        let pages = tiling.pages(&board, None, scale, square_mm).unwrap();
        let mut seen = std::collections::BTreeSet::new();
        for (page, place) in pages[pages.len() - tiling.count()..].iter().zip(tiling.places()) {
            let (window, shapes) = page.picture.as_ref().unwrap();
            for shape in shapes {
                let Shape::Line { points, is_closed: true, paint, .. } = shape else { continue };
                if *paint == Palette::LIGHT.lines && window.contains(points[0]) {
                    assert!((points[0].distance(points[points.len() - 1]) - square_mm).abs() < 0.03);
                    let on_board = points[0] - window.origin() + tiling.tile(place).origin().to_vec2();
                    let in_layout = board.bounds.origin() + on_board / scale;
                    seen.extend(
                        layout
                            .squares()
                            .iter()
                            .position(|it| it.ribbon.rungs[0][0].distance(in_layout) < 1e-6),
                    );
                }
            }
        }
        assert_eq!(seen.len(), track.squares().len());
    }
}
