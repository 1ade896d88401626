//! Values that JavaScript holds by their address.
//!
//! wasm-bindgen's own classes count and check each borrow, in code that comes to a twentieth of the download. Here
//! `held.ts` is trusted instead: it passes only live addresses, each where its type is wanted, and never one twice
//! in a call that changes it. No call runs a game's code.

#![expect(unsafe_code, reason = "an address crosses as a number")]

use std::ptr::with_exposed_provenance_mut;

use wasm_bindgen::prelude::*;

use crate::reply::{Address, Put};

#[repr(C)]
struct Boxed<T> {
    free: unsafe fn(Address),
    value: T,
}

/// Replies with the address of a value, which JavaScript must then [`release`].
pub struct New<T>(pub T);

impl<T> Put for New<T> {
    fn put(self) {
        unsafe fn free<T>(address: Address) {
            // SAFETY: `put` made this box, and stored this very function in it.
            drop(unsafe { Box::<Boxed<T>>::from_raw(with_exposed_provenance_mut(address)) });
        }
        Box::into_raw(Box::new(Boxed { free: free::<T>, value: self.0 })).expose_provenance().put();
    }
}

#[wasm_bindgen]
pub fn release(address: Address) {
    // SAFETY: the address is live, and `free` comes first whatever the type.
    unsafe { ((*with_exposed_provenance_mut::<Boxed<()>>(address)).free)(address) }
}

/// An argument of an export, and the form in which it crosses.
pub trait Argument {
    type Crossing;

    fn arrive(crossing: Self::Crossing) -> Self;
}

impl<T> Argument for &T {
    type Crossing = Address;

    fn arrive(address: Address) -> Self {
        // SAFETY: see the top of the file.
        unsafe { &(*with_exposed_provenance_mut::<Boxed<T>>(address)).value }
    }
}

impl<T> Argument for &mut T {
    type Crossing = Address;

    fn arrive(address: Address) -> Self {
        // SAFETY: see the top of the file.
        unsafe { &mut (*with_exposed_provenance_mut::<Boxed<T>>(address)).value }
    }
}
