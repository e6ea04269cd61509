//! The marks to use when no game is named.

use std::sync::LazyLock;

use crate::check::Rules;
use crate::diagnostic::Source;
use crate::files::BuiltIns;
use crate::track::MarkDeclaration;

/// The marks that `tracks/default-marks.rules` declares.
pub fn default_marks() -> &'static [MarkDeclaration] {
    static RULES: LazyLock<Rules> = LazyLock::new(|| {
        let source = Source::new("default-marks.rules", include_str!("../../tracks/default-marks.rules"));
        Rules::load(source, &BuiltIns).expect("the default marks are sound")
    });
    RULES.marks()
}
