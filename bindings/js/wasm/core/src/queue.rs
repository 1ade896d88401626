//! Options and lists, taken one value at a time in the order in which `crossing.ts` queued them.

use hitkit::{Shape, Vec2};
use wasm_bindgen::prelude::*;

use crate::held::Argument;

#[wasm_bindgen(raw_module = "../dist/crossing.js")]
extern "C" {
    #[wasm_bindgen(js_name = next)]
    fn next_number() -> f64;

    #[wasm_bindgen(js_name = next)]
    fn next_integer() -> u32;

    #[wasm_bindgen(js_name = next)]
    fn next_text() -> String;
}

pub trait Take {
    fn take() -> Self;
}

pub fn take<T: Take>() -> T {
    T::take()
}

macro_rules! forms {
    ($($type:ty: $form:expr;)*) => {$(
        impl Take for $type {
            fn take() -> Self {
                $form
            }
        }
    )*};
}

forms! {
    f64: next_number();
    u32: next_integer();
    bool: next_integer() != 0;
    String: next_text();
    Vec2: Vec2::new(take(), take());
    Shape: <&Shape>::arrive(next_integer() as usize).clone();
}

impl<T: Take> Take for Option<T> {
    fn take() -> Self {
        take::<bool>().then(T::take)
    }
}

impl<T: Take> Take for Vec<T> {
    fn take() -> Self {
        let mut items = Vec::new();
        for _ in 0..next_integer() {
            items.push(take());
        }
        items
    }
}

/// An options object: a bit for each field in turn, and then the values of those that are there.
pub struct Fields(u32);

impl Take for Fields {
    fn take() -> Self {
        Self(take())
    }
}

impl Fields {
    pub fn is_empty(&self) -> bool {
        self.0 == 0
    }

    /// Whether the next field is there, and so is next in the queue.
    #[inline(always)]
    pub fn has_next(&mut self) -> bool {
        let has = self.0 & 1 != 0;
        self.0 >>= 1;
        has
    }
}

/// Calls the builder's method for each of the next fields that is there. The rest keep the core's defaults.
macro_rules! build {
    ($builder:ident from $fields:ident: $($field:ident $type:ty),*) => {$(
        if $fields.has_next() {
            $builder = $builder.$field($crate::queue::take::<$type>());
        }
    )*};
}

pub(crate) use build;
