//! Masks, terrain and baking, each against a slow oracle that works a pixel at a time.

mod corpus;
mod editing;
mod islands;
mod oracle;
mod surface;
mod toolbox;
