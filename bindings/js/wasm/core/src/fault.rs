//! Errors on their way to JavaScript.

use hitkit::ErrorKind;
use wasm_bindgen::prelude::*;

pub type Result<T = ()> = std::result::Result<T, Fault>;

#[wasm_bindgen(raw_module = "../dist/errors.js")]
extern "C" {
    /// The exception to throw.
    pub type Fault;

    #[wasm_bindgen(js_name = fromCore)]
    fn from_core(kind: &str, argument: &str, message: &str) -> Fault;

    /// For a handle whose collider has gone, which the core therefore cannot be asked about.
    pub fn removed(argument: &str) -> Fault;
}

impl From<hitkit::Error> for Fault {
    #[inline(never)]
    fn from(error: hitkit::Error) -> Self {
        let kind = match error.kind() {
            ErrorKind::Limit => "limit",
            ErrorKind::Length => "length",
            ErrorKind::UnknownName => "unknown_name",
            ErrorKind::Stale => "stale",
            ErrorKind::Foreign => "foreign",
            _ => "invalid",
        };
        from_core(kind, error.argument(), &error.to_string())
    }
}
