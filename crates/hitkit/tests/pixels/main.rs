//! Masks, terrain and baking, each against a slow oracle that works a pixel at a time.

mod baking;
mod corpus;
mod editing;
mod islands;
mod oracle;
#[cfg(feature = "json")]
mod stored;
mod surface;
mod toolbox;
mod world;
