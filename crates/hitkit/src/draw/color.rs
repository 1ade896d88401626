//! Colours.

use std::fmt;

/// Red, green, blue and opacity, not premultiplied. It converts to and from `0xRRGGBBAA` and `[r, g, b, a]`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Color([u8; 4]);

impl Color {
    /// An opaque colour.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue, 255])
    }

    /// A colour with an opacity, where 0 is invisible.
    pub const fn rgba(red: u8, green: u8, blue: u8, alpha: u8) -> Self {
        Self([red, green, blue, alpha])
    }

    pub(crate) fn alpha(self) -> u8 {
        self.0[3]
    }

    /// With its opacity multiplied by a share from 0 to 1.
    pub(crate) fn faded(self, share: f64) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f64::from(alpha) * share + 0.5) as u8])
    }
}

impl From<u32> for Color {
    fn from(rgba: u32) -> Self {
        Self(rgba.to_be_bytes())
    }
}

impl From<Color> for u32 {
    fn from(color: Color) -> Self {
        Self::from_be_bytes(color.0)
    }
}

impl From<[u8; 4]> for Color {
    fn from(rgba: [u8; 4]) -> Self {
        Self(rgba)
    }
}

impl From<Color> for [u8; 4] {
    fn from(color: Color) -> Self {
        color.0
    }
}

impl fmt::Debug for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:08x}", u32::from(*self))
    }
}
