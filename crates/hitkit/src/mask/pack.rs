//! Making masks from images and lists.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32, u8x64, u16x16, u32x8};

use super::{Bits, Mask};
use crate::error::{Result, check};

impl Mask {
    /// Sets the pixels whose alpha is above `threshold`; 127 is usual. `data` is four bytes a pixel, row by row.
    ///
    /// # Errors
    ///
    /// If `data` is not of the image's length, or the size is past the [limits](crate::limits).
    pub fn from_rgba(data: &[u8], width: u32, height: u32, threshold: u8) -> Result<Self> {
        Self::from_image::<4>(data, width, height, |image, rows| {
            dispatch!(Level::new(), simd => pack_rgba(simd, image, rows, threshold));
        })
    }

    /// Sets the pixels whose value is above `threshold`. `data` is one byte a pixel, row by row.
    ///
    /// # Errors
    ///
    /// If `data` is not of the image's length, or the size is past the [limits](crate::limits).
    pub fn from_alpha(data: &[u8], width: u32, height: u32, threshold: u8) -> Result<Self> {
        Self::from_image::<1>(data, width, height, |image, rows| {
            dispatch!(Level::new(), simd => pack_alpha(simd, image, rows, threshold));
        })
    }

    /// Sets the pixels of an RGBA image whose colour is not `key`, whatever their alpha.
    ///
    /// # Errors
    ///
    /// If `data` is not of the image's length, or the size is past the [limits](crate::limits).
    pub fn from_color_key(data: &[u8], width: u32, height: u32, key: [u8; 3]) -> Result<Self> {
        Self::from_test(data, width, height, |[r, g, b, _]| [r, g, b] != key)
    }

    /// Sets the pixels of an RGBA image whose red, green and blue are each within `tolerance` of `color`, so
    /// that one map gives a mask for lava and another for water. Wholly transparent pixels have no colour.
    ///
    /// # Errors
    ///
    /// If `data` is not of the image's length, or the size is past the [limits](crate::limits).
    pub fn from_color(data: &[u8], width: u32, height: u32, color: [u8; 3], tolerance: u8) -> Result<Self> {
        Self::from_test(data, width, height, |pixel| {
            (0..3).fold(pixel[3] > 0, |near, i| near & (pixel[i].abs_diff(color[i]) <= tolerance))
        })
    }

    /// Sets the pixels that are not zero (or `false`). All rows have the same length.
    ///
    /// # Errors
    ///
    /// If the rows differ in length, or the size is past the [limits](crate::limits).
    pub fn from_rows<T: Default + PartialEq>(rows: &[impl AsRef<[T]>]) -> Result<Self> {
        let side = |length: usize| u32::try_from(length).unwrap_or(u32::MAX);
        let (width, height) = (side(rows.first().map_or(0, |row| row.as_ref().len())), side(rows.len()));
        Self::check_size(width, height)?;
        for (index, row) in rows.iter().enumerate() {
            check::length("rows", row.as_ref().len(), width.into(), "values, like the first")
                .map_err(|e| e.at(index))?;
        }
        Ok(Self::from_fn_words(width, height, |x, y| {
            pack(rows[y as usize].as_ref()[x as usize..].iter().take(64).map(|value| *value != T::default()))
        }))
    }

    /// Sets the pixels for which `is_set(x, y)` is true. They are asked for in no stated order.
    ///
    /// # Errors
    ///
    /// If the size is past the [limits](crate::limits).
    pub fn from_fn(width: u32, height: u32, mut is_set: impl FnMut(u32, u32) -> bool) -> Result<Self> {
        Self::check_size(width, height)?;
        Ok(Self::from_fn_words(width, height, |left, y| {
            pack((left..width.min(left + 64)).map(|x| is_set(x, y)))
        }))
    }

    /// From bits laid out as by [`words`](Self::words). Bits past the width are ignored.
    ///
    /// # Errors
    ///
    /// If `words` is not of the mask's length, or the size is past the [limits](crate::limits).
    pub fn from_words(words: &[u64], width: u32, height: u32) -> Result<Self> {
        Self::check_size(width, height)?;
        let strips = width.div_ceil(64);
        check::length("words", words.len(), (strips * height).into(), "words")?;
        Ok(Self::from_fn_words(width, height, |x, y| words[(y * strips + x / 64) as usize]))
    }

    fn from_test(data: &[u8], width: u32, height: u32, is_set: impl Fn([u8; 4]) -> bool) -> Result<Self> {
        Self::from_image::<4>(data, width, height, |image, rows| {
            for (y, row) in rows.iter_mut().enumerate() {
                *row = pack(image.row(y).as_chunks().0.iter().map(|&pixel| is_set(pixel)));
            }
        })
    }

    fn from_image<const BYTES: usize>(
        data: &[u8],
        width: u32,
        height: u32,
        fill: impl Fn(Window<'_>, &mut [u64]),
    ) -> Result<Self> {
        Self::check_size(width, height)?;
        let unit = if BYTES == 4 { "bytes (width × height × 4)" } else { "bytes (width × height)" };
        check::length("data", data.len(), u64::from(width) * u64::from(height) * BYTES as u64, unit)?;
        let stride = width as usize * BYTES;
        Ok(Self(Arc::new(Bits::build(width, height, &mut |x, y, rows| {
            let data = &data[y as usize * stride + x as usize * BYTES..];
            fill(Window { data, stride, length: (width - x).min(64) as usize * BYTES }, rows);
        }))))
    }
}

/// The part of an image that makes one chunk.
#[derive(Clone, Copy)]
struct Window<'a> {
    data: &'a [u8],
    stride: usize,
    length: usize,
}

impl<'a> Window<'a> {
    #[inline(always)]
    fn row(self, y: usize) -> &'a [u8] {
        &self.data[y * self.stride..][..self.length]
    }
}

#[inline(always)]
fn pack(pixels: impl Iterator<Item = bool>) -> u64 {
    pixels.enumerate().fold(0, |word, (x, set)| word | u64::from(set) << x)
}

#[inline(always)]
fn pack_rgba<S: Simd>(simd: S, image: Window<'_>, rows: &mut [u64], threshold: u8) {
    for (y, row) in rows.iter_mut().enumerate() {
        let (halves, rest) = image.row(y).as_chunks::<128>();
        let mut word = pack(rest.chunks_exact(4).map(|pixel| pixel[3] > threshold));
        for half in halves.iter().rev() {
            let alphas = alphas(simd, &half[..64]).relaxed_narrow(alphas(simd, &half[64..]));
            word = word << 32 | alphas.simd_gt(threshold).to_bitmask();
        }
        *row = word;
    }
}

/// The fourth bytes of 16 pixels.
#[inline(always)]
fn alphas<S: Simd>(simd: S, pixels: &[u8]) -> u16x16<S> {
    let (low, high): (u32x8<S>, u32x8<S>) =
        (u8x32::from_slice(simd, &pixels[..32]).bitcast(), u8x32::from_slice(simd, &pixels[32..]).bitcast());
    let (low, high) =
        if cfg!(target_endian = "little") { (low >> 24, high >> 24) } else { (low & 0xff, high & 0xff) };
    low.relaxed_narrow(high)
}

#[inline(always)]
fn pack_alpha<S: Simd>(simd: S, image: Window<'_>, rows: &mut [u64], threshold: u8) {
    for (y, row) in rows.iter_mut().enumerate() {
        if let Some(pixels) = image.row(y).first_chunk::<64>() {
            *row = u8x64::from_slice(simd, pixels).simd_gt(threshold).to_bitmask();
            continue;
        }
        let (vectors, rest) = image.row(y).as_chunks::<32>();
        let mut word = pack(rest.iter().map(|&alpha| alpha > threshold));
        for vector in vectors.iter().rev() {
            word = word << 32 | u8x32::from_slice(simd, vector).simd_gt(threshold).to_bitmask();
        }
        *row = word;
    }
}
