//! The core's WebAssembly exports. Only the TypeScript in `../../src` calls them, after checking its types.
//!
//! Arguments come as plain numbers, and options and lists through a [`queue`]. Results go back as a [`reply`].
//! What JavaScript keeps, such as a shape or a world, is [`held`] by its address.

mod batch;
mod calls;
mod collider;
mod debug;
mod effects;
mod fault;
mod held;
mod limits;
mod mask;
mod motion;
mod numbers;
mod options;
mod pair;
mod query;
mod queue;
mod reply;
mod shape;
mod terrain;
mod world;

/// Smaller and faster than the standard library's.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
