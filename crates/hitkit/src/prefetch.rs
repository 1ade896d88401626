//! Asks for memory before it is needed. Large worlds spend most of a frame waiting for it.

/// A hint that `items[index]` will soon be read. An index past the end is harmless.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    prefetch_line(items.as_ptr().wrapping_add(index).cast());
}

/// The same for each cache line of `items`.
#[inline(always)]
pub(crate) fn prefetch_all<T>(items: &[T]) {
    let start = items.as_ptr().cast::<i8>();
    for offset in (0..size_of_val(items) + start.addr() % 64).step_by(64) {
        prefetch_line(start.wrapping_add(offset));
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
#[inline(always)]
fn prefetch_line(address: *const i8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 has the instruction. It reads nothing and cannot fault, whatever the address.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address) }
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn prefetch_line(_: *const i8) {}
