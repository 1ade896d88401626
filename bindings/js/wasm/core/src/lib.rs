//! The core's WebAssembly exports. Only the TypeScript in `../../src` calls them, after checking its types.
//!
//! Arguments come as plain numbers. A result of more than one number goes through a [`reply::Reply`], so that it
//! needs no object that JavaScript would have to free.

mod batch;
mod collider;
mod debug;
mod effects;
mod fault;
mod mask;
mod motion;
mod numbers;
mod options;
mod pair;
mod query;
mod reply;
mod shape;
mod terrain;
mod world;
