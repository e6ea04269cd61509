//! The name by which the table knows background jobs.

pub use crate::platform::Job;
