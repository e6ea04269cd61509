//! What a seat may know: a property of generated games, the leaks that have been mended, and the secret constructs.

mod cards;
mod concealed;
mod generator;
mod leaks;
mod property;
mod twins;
