//! Numbers the cells of an endless grid for a table of limited size.
//!
//! The cell (x, y) has the key `x + y * stride`, modulo the size of the table. So neighbours in a row are neighbours
//! in memory, the world needs no bounds, and far cells that share a key only add candidates that the box test drops.
//! The stride is near the golden section of the table, which spreads a block of cells of any shape evenly.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u32x8};

const MIN_TABLE: usize = 256;
const MAX_TABLE: usize = 1 << 24;

/// For each power-of-two table: a stride, and the most cells a block may have and still be sure of distinct keys.
const STRIDES: [(u32, u32); MAX_TABLE.ilog2() as usize + 1] = {
    let mut strides = [(0, 0); MAX_TABLE.ilog2() as usize + 1];
    let mut bits = MIN_TABLE.ilog2() as usize;
    while bits < strides.len() {
        let size = 1u64 << bits;
        let mut stride = (size * 381_966 / 1_000_000 - 8) | 1;
        let last = stride + 16 + if bits > 10 { 112 } else { 0 };
        while stride <= last {
            // Rows that are `rows` apart come nearest, `gap` keys, at the steps of Euclid's algorithm.
            let (mut gap, mut last_gap, mut rows, mut last_rows, mut cells) = (stride, size, 1, 0, size);
            while gap > 0 {
                cells = if rows * gap < cells { rows * gap } else { cells };
                (gap, last_gap, rows, last_rows) =
                    (last_gap % gap, gap, last_gap / gap * rows + last_rows, rows);
            }
            if cells as u32 > strides[bits].1 {
                strides[bits] = (stride as u32, cells as u32);
            }
            stride += 2;
        }
        bits += 1;
    }
    strides
};

#[derive(Clone, Copy, Default)]
pub(super) struct Keys {
    /// A power of two.
    pub size: usize,
    pub stride: u32,
    /// The most cells that a block may have and still be sure of distinct keys. It is over an eighth of the size.
    pub max_cells: u32,
}

impl Keys {
    pub fn at_least(count: usize) -> Self {
        let size = count.clamp(MIN_TABLE, MAX_TABLE).next_power_of_two();
        let (stride, max_cells) = STRIDES[size.ilog2() as usize];
        Self { size, stride, max_cells }
    }

    #[inline(always)]
    pub fn of(self, x: i32, y: i32) -> usize {
        (y as u32).wrapping_mul(self.stride).wrapping_add(x as u32) as usize & (self.size - 1)
    }

    #[inline(always)]
    pub fn of_each<S: Simd>(self, x: i32x8<S>, y: i32x8<S>) -> u32x8<S> {
        (y.cast_unsigned() * self.stride + x.cast_unsigned()) & (self.size as u32 - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_of_a_block_never_share_keys() {
        for bits in MIN_TABLE.ilog2()..25 {
            let (size, (stride, max_cells)) = (1u64 << bits, STRIDES[bits as usize]);
            assert!(u64::from(max_cells) * 8 > size, "a table of {size} allows only {max_cells} cells");
            for apart in 1..u64::from(max_cells) {
                let offset = apart * u64::from(stride) % size;
                assert!(offset.min(size - offset) >= u64::from(max_cells) / (apart + 1), "{size}, {apart}");
            }
            // A cell's neighbours in its own row and the next must not share keys with those before it.
            for rows in [1, 2] {
                let offset = rows * u64::from(stride) % size;
                assert!(offset.min(size - offset) > 2);
            }
        }
    }
}
