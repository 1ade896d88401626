//! When work is worth sharing among rayon's threads.

/// With fewer, waking another thread costs more than it saves.
pub(crate) const MIN_COLLIDERS: usize = 1 << 15;

/// How many parts to cut the work on this many colliders into. Each part reads all their boxes, so more than a
/// few do not pay.
#[inline]
pub(crate) fn parts(colliders: usize) -> usize {
    if colliders < MIN_COLLIDERS { 1 } else { rayon::current_num_threads().min(8) }
}
