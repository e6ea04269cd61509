//! Online tables for any Chicane game.
