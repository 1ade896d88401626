//! Bulk numbers: in from any buffer or sequence, out as `array.array`.

use std::cell::Cell;

use hitkit::limits::MAX_MASK_PIXELS;
use pyo3::buffer::{Element, PyUntypedBuffer};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyList, PyTuple, PyType};

use crate::args::{Arg, FromArg, MAX_ITEMS, check_count, each_up_to, failed, few, wrong};
use crate::error::{Error, Result};

/// Memory is taken to have room for this many.
const FEW_ITEMS: usize = 1 << 19;

/// Flat numbers. With a `WIDTH` of 2 they may also come as pairs.
pub struct Numbers<const WIDTH: usize>(pub Vec<f64>);

impl<const WIDTH: usize> FromArg for Numbers<WIDTH> {
    fn from_arg(name: &'static str, value: Arg) -> Result<Self> {
        Self::up_to(name, value, MAX_ITEMS)
    }
}

impl<const WIDTH: usize> Numbers<WIDTH> {
    fn up_to(name: &'static str, value: Arg, most: usize) -> Result<Self> {
        if let Ok(buffer) = PyUntypedBuffer::get(value) {
            check_count(name, buffer.item_count(), most)?;
            let shape = buffer.shape();
            if shape.len() > 2 || shape.get(1).is_some_and(|&width| width != WIDTH) {
                let problem =
                    format_args!("must be flat or have {WIDTH} numbers a row, got the shape {shape:?}");
                return Err(Error::new("LengthError", name, problem));
            }
            if buffer.item_count() > FEW_ITEMS {
                // For its copy, and that copy widened.
                reserve(name, std::hint::black_box(&mut Vec::new()), 2 * buffer.item_count())?;
            }
            if let Some(numbers) = widened(value.py(), &buffer) {
                return Ok(Self(numbers?));
            }
        }
        let mut numbers = Vec::new();
        each_up_to(name, value, most, |item| {
            reserve(name, &mut numbers, WIDTH)?;
            // Asking a pair for its number would raise, which takes far longer than reading it.
            let is_pair = WIDTH > 1 && (item.is_instance_of::<PyTuple>() || item.is_instance_of::<PyList>());
            match (!is_pair).then(|| item.extract()) {
                Some(Ok(number)) => numbers.push(number),
                Some(Err(cause)) if WIDTH == 1 => return Err(failed(name, "a number", item, cause)),
                _ => numbers.extend(few(name, "a number or a pair of numbers", item, WIDTH, [0.0; WIDTH])?),
            }
            check_count(name, numbers.len(), most)
        })?;
        Ok(Self(numbers))
    }
}

/// A list that fails to grow by itself ends the process.
fn reserve(name: &'static str, numbers: &mut Vec<f64>, more: usize) -> Result<()> {
    numbers
        .try_reserve(more)
        .map_err(|_| Error::new("LimitError", name, "has no room in memory for its copy"))
}

/// `None` for a format that is left to iteration, such as another byte order.
fn widened(py: Python, buffer: &PyUntypedBuffer) -> Option<PyResult<Vec<f64>>> {
    macro_rules! try_types {
        ($($type:ty),*) => {$(
            if let Some(items) = items::<$type>(py, buffer) {
                return Some(items.map(|items| items.into_iter().map(|item| item as f64).collect()));
            }
        )*};
    }
    if let Some(numbers) = items(py, buffer) {
        return Some(numbers);
    }
    try_types!(f32, i64, i32, u8, u64, u32, i16, u16, i8);
    None
}

fn items<T: Element>(py: Python, buffer: &PyUntypedBuffer) -> Option<PyResult<Vec<T>>> {
    // PyO3 takes `>` for the native order even on little-endian machines.
    let is_native = matches!(buffer.format().to_bytes(), [_] | [b'@' | b'=', _]);
    is_native.then(|| buffer.as_typed::<T>().ok())?.map(|typed| typed.to_vec(py))
}

/// The rows of a grid of at most `side` cells a side and `most` in all, each converted by `cell`.
pub fn rows<T>(
    name: &'static str,
    value: Arg,
    side: u32,
    most: u64,
    cell: impl Fn(f64) -> Option<T>,
) -> Result<Vec<Vec<T>>> {
    // Rows are alike in length, so the first one tells whether a list or an array is too large.
    if let (Ok(height), Ok(width)) = (value.len(), value.get_item(0).and_then(|row| row.len())) {
        check_count(name, height.saturating_mul(width), most as usize)?;
    }
    let (mut rows, mut count) = (Vec::new(), 0);
    each_up_to(name, value, side as usize, |row| {
        let Numbers(numbers) = Numbers::<1>::up_to(name, row, side as usize)?;
        count += numbers.len();
        let cells = numbers.iter().enumerate().map(|(column, &number)| {
            let problem = format_args!("is not a value that a cell can have, got {number:?}");
            cell(number).ok_or_else(|| Error::new("InvalidError", name, problem).at(column))
        });
        rows.push(cells.collect::<Result<_>>()?);
        check_count(name, count, most as usize)
    })?;
    Ok(rows)
}

/// Gives `read` the bytes of an image, row by row.
pub fn with_bytes<T>(name: &'static str, value: Arg, read: impl FnOnce(&[u8]) -> T) -> Result<T> {
    /// Copying a sprite into memory that is already in the cache takes a fraction of the time.
    const KEPT_BYTES: usize = 1 << 20;
    thread_local!(static SCRATCH: Cell<Vec<u8>> = const { Cell::new(Vec::new()) });

    if let Ok(bytes) = value.cast::<PyBytes>() {
        return Ok(read(bytes.as_bytes()));
    }
    let Ok(buffer) = PyUntypedBuffer::get(value) else { return Ok(read(&Vec::from_arg(name, value)?)) };
    let buffer = buffer.as_typed::<u8>().map_err(|_| wrong(name, "a buffer of bytes (uint8)", value))?;
    let length = buffer.item_count();
    check_count(name, length, 4 * MAX_MASK_PIXELS as usize)?;
    if length > KEPT_BYTES {
        return Ok(read(&buffer.to_vec(value.py())?));
    }
    let mut scratch = SCRATCH.take();
    scratch.resize(scratch.len().max(length), 0);
    buffer.copy_to_slice(value.py(), &mut scratch[..length])?;
    let result = read(&scratch[..length]);
    SCRATCH.set(scratch);
    Ok(result)
}

/// A number that an `array.array` can hold.
pub trait Item: Copy {
    const TYPE_CODE: char;
    fn write(self, bytes: &mut [u8]);
}

macro_rules! items {
    ($($type:ty => $code:literal),*) => {$(
        impl Item for $type {
            const TYPE_CODE: char = $code;

            #[inline]
            fn write(self, bytes: &mut [u8]) {
                bytes.copy_from_slice(&self.to_ne_bytes());
            }
        }
    )*};
}

items!(f64 => 'd', i32 => 'i', u32 => 'I', u64 => 'Q', i16 => 'h', u8 => 'B');

pub fn array<T: Item>(py: Python, items: &[T]) -> PyResult<Py<PyAny>> {
    static ARRAY: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let bytes = PyBytes::new_with(py, size_of_val(items), |bytes| {
        bytes.chunks_exact_mut(size_of::<T>()).zip(items).for_each(|(bytes, item)| item.write(bytes));
        Ok(())
    })?;
    Ok(ARRAY.import(py, "array", "array")?.call1((T::TYPE_CODE, bytes))?.unbind())
}
