//! The two steps from a file with a real circuit to a track.

use kurbo::Point;
use serde::{Deserialize, Serialize};

use super::{Environment, Task};
use crate::diagnostic::Diagnostic;
use crate::import::{self, FitSettings, Reading};

#[derive(Serialize, Deserialize)]
pub struct ReadOutlines {
    pub file_name: String,
    pub bytes: Vec<u8>,
}

impl Task for ReadOutlines {
    type Progress = ();
    type Output = Result<Reading, Diagnostic>;

    fn run(self, _: &Environment<'_, ()>) -> Self::Output {
        import::read(&import::unpack(&self.file_name, &self.bytes)?, None)
    }
}

/// Gives the text of a track's file.
#[derive(Serialize, Deserialize)]
pub struct FitTrack {
    pub points: Vec<Point>,
    pub settings: FitSettings,
}

impl Task for FitTrack {
    type Progress = ();
    type Output = Result<String, Diagnostic>;

    fn run(self, _: &Environment<'_, ()>) -> Self::Output {
        Ok(import::fit(&self.points, &self.settings)?.to_toml())
    }
}
