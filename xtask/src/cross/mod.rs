//! Optimised builds for every platform, from Linux x86-64, which `test-platforms` and `dist` share.
//!
//! `build` compiles for a [`Target`], with the help of `linkers`. `guest` runs what was built.

mod build;
mod guest;
mod linkers;

pub use build::Builder;
pub use guest::Guest;

/// Where it all goes, from the root of the checkout.
const FOLDER: &str = "target/cross";

#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Linux,
    LinuxArm,
    Windows,
    MacArm,
    MacIntel,
    Pyodide,
}

impl Target {
    pub fn triple(self) -> &'static str {
        match self {
            Self::Linux => "x86_64-unknown-linux-gnu",
            Self::LinuxArm => "aarch64-unknown-linux-gnu",
            Self::Windows => "x86_64-pc-windows-gnu",
            Self::MacArm => "aarch64-apple-darwin",
            Self::MacIntel => "x86_64-apple-darwin",
            Self::Pyodide => "wasm32-unknown-emscripten",
        }
    }
}
