//! How an export is declared.

use hitkit::{Mask, Pose};

use crate::held::Argument;

/// Exports that reply with what their body gives, or with zero if it fails.
macro_rules! calls {
    ($($(#[$note:meta])* fn $name:ident($($argument:ident: $type:ty),* $(,)?) $body:block)*) => {$(
        $(#[$note])*
        #[wasm_bindgen::prelude::wasm_bindgen]
        #[allow(unused_braces, reason = "a body is written as a function's")]
        #[allow(clippy::too_many_arguments, reason = "a pose crosses as three numbers")]
        pub fn $name($($argument: <$type as $crate::held::Argument>::Crossing),*) -> $crate::reply::Address {
            $(let $argument: $type = $crate::held::Argument::arrive($argument);)*
            #[allow(unused_mut, reason = "some bodies change what they are given")]
            let mut call = move || -> $crate::fault::Result {
                $crate::reply::Put::put($body);
                Ok(())
            };
            $crate::reply::send(call())
        }
    )*};
}

/// Exports that cannot fail, and give their result as it is.
macro_rules! plain {
    ($($(#[$note:meta])* fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)? $body:block)*) => {$(
        $(#[$note])*
        #[wasm_bindgen::prelude::wasm_bindgen]
        #[allow(unused_braces, reason = "a body is written as a function's")]
        pub fn $name($($argument: <$type as $crate::held::Argument>::Crossing),*) $(-> $result)? {
            $(let $argument: $type = $crate::held::Argument::arrive($argument);)*
            $body
        }
    )*};
}

pub(crate) use {calls, plain};

macro_rules! as_they_are {
    ($($type:ty),*) => {$(
        impl Argument for $type {
            type Crossing = Self;

            fn arrive(crossing: Self) -> Self {
                crossing
            }
        }
    )*};
}

as_they_are!(bool, u8, i32, u32, usize, f64, Box<[u8]>, Box<[u32]>, Box<[f64]>, String);

/// A copy, for a call that may be changing the same mask.
impl Argument for Mask {
    type Crossing = usize;

    fn arrive(address: usize) -> Self {
        <&Self>::arrive(address).clone()
    }
}

pub fn pose(x: f64, y: f64, angle: f64) -> Pose {
    Pose::new((x, y), angle)
}
