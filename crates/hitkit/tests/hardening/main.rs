//! The limits, how cost grows, long runs, and what fuzzing has found.

mod churn;
mod findings;
mod growth;
mod limits;

/// The most bytes that `work` holds at once on this thread.
fn peak(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).bytes_max
}
