//! Counts the bytes on the heap, while asked to. The rest of the time it costs one untaken branch.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize};

static IS_COUNTING: AtomicBool = AtomicBool::new(false);
static BYTES: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn note(taken: usize, freed: usize) {
    if IS_COUNTING.load(Relaxed) {
        let change = taken as isize - freed as isize;
        PEAK.fetch_max(BYTES.fetch_add(change, Relaxed) + change, Relaxed);
    }
}

// SAFETY: each call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note(layout.size(), 0);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        note(layout.size(), 0);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        note(size, layout.size());
        unsafe { System.realloc(pointer, layout, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        note(0, layout.size());
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// The bytes that the result of `build` holds, spare capacity included.
pub fn held_by<T>(build: impl FnOnce() -> T) -> (T, isize) {
    BYTES.store(0, Relaxed);
    IS_COUNTING.store(true, Relaxed);
    let built = build();
    IS_COUNTING.store(false, Relaxed);
    (built, BYTES.load(Relaxed))
}

/// The most bytes held at any moment of `build`.
pub fn peak_of<T>(build: impl FnOnce() -> T) -> (T, isize) {
    PEAK.store(0, Relaxed);
    (held_by(build).0, PEAK.load(Relaxed))
}
