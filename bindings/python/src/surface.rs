//! A mask from the memory of a pygame surface, read in place: a copy would take as long as making the mask.

use pyo3::buffer::PyUntypedBuffer;
use pyo3::prelude::*;

use crate::args::{Arg, arg};
use crate::error::Result;
use crate::mask::Mask;

/// The mask of a surface's two-dimensional view, whose pixels have their alpha in the last byte of four.
/// `None` if there are gaps between its rows.
#[pyfunction]
#[pyo3(signature = (view, threshold, /))]
pub fn _read_surface(view: Arg, threshold: Arg) -> Result<Option<Mask>> {
    let (threshold, Ok(buffer)) = (arg!(threshold), PyUntypedBuffer::get(view)) else { return Ok(None) };
    let pixels = buffer.as_typed::<u32>().ok().and_then(|typed| typed.as_fortran_slice_ptr());
    let (Some(pixels), &[width, height]) = (pixels, buffer.shape()) else { return Ok(None) };
    // SAFETY: the buffer is contiguous, and keeps its memory, and the surface locked, until it is released below.
    // The GIL is held and no Python code runs meanwhile. So only a game that draws on this very surface from native
    // code in another thread could write to it, and that races with pygame's own readers too.
    #[allow(unsafe_code)]
    let bytes = unsafe { std::slice::from_raw_parts(pixels.cast::<u8>().as_ptr(), buffer.len_bytes()) };
    let [width, height] = [width, height].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
    let mask = hitkit::Mask::from_rgba(bytes, width, height, threshold);
    buffer.release(view.py());
    Ok(Some(mask?.into()))
}
