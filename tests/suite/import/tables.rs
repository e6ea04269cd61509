//! CSV as spreadsheets and loggers save it.

use chicane::diagnostic::Source;
use chicane::import::{self, Columns};

use super::{assert_is_ell, each_corner, each_position, outline};

#[test]
fn every_separator_and_decimal_mark_gives_the_same_outline() {
    for (separator, decimal) in
        [(",", "."), (", ", "."), (";", "."), (";", ","), ("\t", ","), ("|", "."), ("  ", ".")]
    {
        for line_end in ["\n", "\r\n", "\r"] {
            let row = |x: f64, y: f64| format!("{x:.2}{separator}{y:.2}").replace('.', decimal);
            let rows = each_corner(row, line_end);
            assert_is_ell(&outline(&format!("# x_m{separator}y_m{line_end}{rows}")));
            assert_is_ell(&outline(&rows));
        }
    }
}

#[test]
fn quoted_decimal_commas_are_numbers() {
    let rows = each_position(|east, north| format!("\"{north}\",\"{east}\"").replace('.', ","), "\n");
    assert_is_ell(&outline(&format!("Latitude,Longitude\n{rows}")));
}

#[test]
fn titles_units_totals_gaps_and_repeated_headings_are_passed_over() {
    let rows = each_corner(|x, y| format!("a;{y};7;{x}"), "\n;;;\n\n# pause\nName;Y (m);Width;X (m)\n");
    assert_is_ell(&outline(&format!(
        "sep=;\nSurvey of 2024;;;\n;;;\nName;Y (m);Width;X (m)\n;m;m;m\n{rows}\n;;;\nTotal;3200;42;2600\n"
    )));
}

#[test]
fn a_position_is_told_from_an_acceleration() {
    let rows = each_position(|east, north| format!("0.3,-0.1,{east},{north}"), "\n");
    assert_is_ell(&outline(&format!("Lat Accel (g),Long G,GPS_Longitude,GPS_Latitude\n{rows}")));
}

#[test]
fn degrees_headed_x_and_y_are_still_degrees() {
    let rows = each_position(|east, north| format!("{east},{north}"), "\n");
    assert_is_ell(&outline(&format!("X,Y\n{rows}")));
}

#[test]
fn compass_letters_give_the_sign() {
    let rows = each_position(|east, north| format!("{}° S;{}° W", 120.0 - north, 20.0 - east), "\n");
    assert_is_ell(&outline(&format!("lat;lon\n{rows}")));
}

#[test]
fn thousands_are_read_where_the_file_shows_its_decimal_mark() {
    for (thousand, decimal) in [(".", ","), (",", "."), ("\u{a0}", ","), ("'", ".")] {
        let rows = each_corner(|x, y| format!("{x}{decimal}0;{y}{decimal}0"), "\n");
        assert_is_ell(&outline(&format!("x;y\n{}", rows.replace("1200", &format!("1{thousand}200")))));
    }
}

#[test]
fn other_columns_are_named_by_heading_or_by_number() {
    let rows = each_position(|east, north| format!("7;{north};{east}"), "\n");
    let read = |text: &str, longitude: &str, latitude: &str| {
        let columns = Columns::Degrees { longitude: longitude.to_owned(), latitude: latitude.to_owned() };
        import::read(&Source::new("log.csv", text), Some(&columns))
    };
    let headed = format!("Runde;Breite;Länge\n{rows}");
    for (text, longitude, latitude) in [(&headed, "LÄNGE", "Breite"), (&headed, "3", "2"), (&rows, "3", "2")]
    {
        assert_is_ell(&read(text, longitude, latitude).unwrap().outlines[0]);
    }
    assert_eq!(
        read(&headed, "Lange", "Breite").unwrap_err().message,
        "this file has no columns `Lange` and `Breite`"
    );
}

#[test]
fn one_row_in_ten_may_be_bad() {
    let read = |bad: usize| {
        let good: String = (0..18).map(|at| format!("{at},{}\n", at * at)).collect();
        import::read(&Source::new("log.csv", format!("x,y\n{good}{}", "?,4\n".repeat(bad))), None)
    };
    let warning = &read(2).unwrap().warnings[0];
    assert_eq!(warning.message, "left out 2 points that cannot be read");
    assert_eq!(warning.location.as_ref().unwrap().line_and_column(), (20, 1));
    assert_eq!(read(3).unwrap_err().message, "`?` is not a number");
}
