//! What the wasm does differently, to keep its download small. None of it changes a result.
//!
//! For the same reason, much that is forced inline elsewhere is not when `target_family = "wasm"`.

/// A list that needs no allocation for up to `N` items. In the wasm, each such type would bring its own growth.
#[cfg(not(target_family = "wasm"))]
pub(crate) type Few<T, const N: usize> = smallvec::SmallVec<[T; N]>;
#[cfg(target_family = "wasm")]
pub(crate) type Few<T, const N: usize> = Vec<T>;

/// In the wasm, shadows an argument with a trait object, so that what it is passed on to is compiled once.
macro_rules! erase {
    (mut $name:ident: $object:ty) => {
        #[cfg(target_family = "wasm")]
        let $name: &mut $object = &mut { $name };
    };
    (&$name:ident: $object:ty) => {
        #[cfg(target_family = "wasm")]
        let $name: &$object = &$name;
    };
    ($name:ident: $reference:ty) => {
        #[cfg(target_family = "wasm")]
        let $name: $reference = $name;
    };
}

pub(crate) use erase;
