//! What editing a mask, or splitting it up, gives.

use pyo3::prelude::*;

use crate::error::Result;
use crate::mask::Mask;
use crate::record::{Xy, Xywh, record, xy, xywh};
use crate::shape::Shape;

record! {
    /// What carving or painting did. Everything is counted in the mask's own pixels.
    Edit {
        /// How many pixels changed.
        changed: u64,
        /// The smallest rectangle around the pixels that changed. It is empty if none did.
        dirty: Xywh,
        /// Every pixel that the brush covered. Erase or paint the same in the game's picture, and the two stay alike.
        stamp: Py<Mask>,
        /// Where the top-left corner of `stamp` lies.
        offset: (i32, i32),
    }
}

impl Edit {
    pub fn new(py: Python, edit: hitkit::Edit) -> Result<Self> {
        let stamp = Py::new(py, Mask::from(edit.stamp))?;
        Ok(Self { changed: edit.changed, dirty: xywh(edit.dirty), stamp, offset: edit.offset })
    }
}

record! {
    /// A group of pixels that was taken out of a mask because nothing joined it to the rest.
    Island {
        /// Its pixels, cropped to their bounds.
        mask: Py<Mask>,
        /// Where the top-left corner of `mask` lay in the mask that it came from.
        offset: (i32, i32),
        /// The same pixels as a shape. At the pose of the terrain, it lies exactly where they were.
        shape: Py<Shape>,
    }
}

impl Island {
    pub fn list(py: Python, islands: Vec<hitkit::Island>) -> Result<Vec<Self>> {
        let convert = |hitkit::Island { mask, offset, shape, .. }| {
            Ok(Self { mask: Py::new(py, Mask::from(mask))?, offset, shape: Py::new(py, Shape(shape))? })
        };
        islands.into_iter().map(convert).collect()
    }
}

record! {
    /// Set pixels that are joined by their sides or corners.
    Component {
        /// Its tight bounds in the mask that it came from.
        bounds: Xywh,
        /// The number of its pixels.
        count: u64,
        /// The mean of its pixels' centres, in the mask that it came from.
        centroid: Xy,
    }
    hidden { core: hitkit::Component }
    methods {
        /// Its pixels alone, cropped to its bounds.
        fn mask(&self) -> Mask {
            self.core.mask().into()
        }
    }
}

impl Component {
    pub fn new(core: hitkit::Component) -> Self {
        Self { bounds: xywh(core.bounds()), count: core.count(), centroid: xy(core.centroid()), core }
    }
}
