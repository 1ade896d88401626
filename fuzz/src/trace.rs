//! Showing the calls that an input makes.

use std::sync::LazyLock;

pub static IS_TRACED: LazyLock<bool> = LazyLock::new(|| std::env::var_os("HITKIT_TRACE").is_some());

/// Shows a call with its arguments under `HITKIT_TRACE`, and makes it.
#[macro_export]
macro_rules! call {
    ($run:ident.$method:ident($($argument:expr),*)) => {{
        if *$crate::IS_TRACED {
            eprintln!("{}{:?}", stringify!($method), ($(&$argument,)*));
        }
        $run.world.$method($($argument),*)?
    }};
}
