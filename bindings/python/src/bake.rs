//! Masks baked into polygons.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyBytes;

use crate::args::{Arg, arg};
use crate::error::Result;
use crate::record::{Xy, record, ring, rings};
use crate::shape::Shape;

record! {
    /// One polygon of a baked mask, in pixels from the mask's top-left corner. No ring repeats its first point.
    BakedPolygon {
        /// Clockwise on screen.
        outline: Vec<Xy>,
        /// Anticlockwise on screen.
        holes: Vec<Vec<Xy>>,
    }
}

/// A mask's outline as polygons, and the shape that they make.
#[pyclass(frozen, module = "hitkit")]
pub struct Baked(pub hitkit::Baked);

#[pymethods]
impl Baked {
    /// Reads the text or bytes that `to_json` or `hitkit bake` wrote.
    #[staticmethod]
    fn from_json(json: Arg) -> Result<Self> {
        Ok(Self(match json.cast::<PyBytes>() {
            Ok(bytes) => hitkit::Baked::from_json(bytes.as_bytes())?,
            Err(_) => hitkit::Baked::from_json(arg!(json: PyBackedStr).as_bytes())?,
        }))
    }

    /// The polygons as JSON. The same mask gives the same text everywhere.
    fn to_json(&self) -> String {
        self.0.to_json()
    }

    /// The width of the mask, clear pixels included.
    #[getter]
    fn width(&self) -> u32 {
        self.0.width()
    }

    /// The height of the mask, clear pixels included.
    #[getter]
    fn height(&self) -> u32 {
        self.0.height()
    }

    /// At least one. Islands come in order of their first pixel.
    #[getter]
    fn polygons(&self) -> Vec<BakedPolygon> {
        let polygons = self.0.polygons().iter();
        polygons.map(|it| BakedPolygon { outline: ring(&it.outline), holes: rings(&it.holes) }).collect()
    }

    /// The polygons as one shape, which lies where `Shape.pixels` of the mask would.
    #[getter]
    fn shape(&self) -> Shape {
        Shape(self.0.shape().clone())
    }

    fn __repr__(&self) -> String {
        format!("<Baked {}×{}, {} polygons>", self.0.width(), self.0.height(), self.0.polygons().len())
    }
}
