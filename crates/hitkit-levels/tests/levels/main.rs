//! Loading levels, from small files written here and from real ones.

mod bad_input;
mod corpus;
mod encodings;
mod ldtk;
mod limits;
mod objects;
mod rules;
mod samples;
mod tiles;
