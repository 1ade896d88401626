//! The vector type.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, MulAssign, Neg, Sub, SubAssign};

use super::{max, min};

/// A point or a direction. y points down.
///
/// Arguments take anything that converts to it: `(x, y)` or `[x, y]` in `f64` or `f32`, the `mint` types that most
/// maths crates offer, and with a [feature](crate#features) glam's `Vec2` and `DVec2`. `into()` gives those back.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Vec2 {
    /// To the right.
    pub x: f64,
    /// Down.
    pub y: f64,
}

impl Vec2 {
    /// `(0, 0)`.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// The normal given when geometry offers none, as between coincident centres.
    pub(crate) const UP: Self = Self::new(0.0, -1.0);

    /// A vector from its components.
    #[inline]
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The unit vector at `angle` radians from +x toward +y. Quarter turns are exact.
    pub fn from_angle(angle: f64) -> Self {
        super::Rotation::new(angle).apply(Self::new(1.0, 0.0))
    }

    /// The angle from +x toward +y, from -π to π.
    pub fn angle(self) -> f64 {
        libm::atan2(self.y, self.x)
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product: positive when `other` lies a positive turn from `self`.
    #[inline]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// This vector after a positive quarter turn.
    #[inline]
    pub fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// This vector turned by `angle` radians.
    pub fn rotated(self, angle: f64) -> Self {
        super::Rotation::new(angle).apply(self)
    }

    /// The length.
    #[inline]
    pub fn length(self) -> f64 {
        self.length_squared().sqrt()
    }

    /// The square of the length.
    #[inline]
    pub fn length_squared(self) -> f64 {
        self.dot(self)
    }

    /// The distance to another point.
    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        (self - other).length()
    }

    /// The unit vector in this direction, unless it is too short to have one, or not finite.
    #[inline]
    pub fn try_normalize(self) -> Option<Self> {
        let squared = self.length_squared();
        squared.is_normal().then(|| self / squared.sqrt())
    }

    /// The point a fraction `t` of the way to `other`.
    #[inline]
    pub fn lerp(self, other: Self, t: f64) -> Self {
        self + (other - self) * t
    }

    /// Whether neither component is NaN or infinite.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    #[inline]
    pub(crate) const fn splat(value: f64) -> Self {
        Self::new(value, value)
    }

    #[inline(always)]
    pub(crate) fn min(self, other: Self) -> Self {
        Self::new(min(self.x, other.x), min(self.y, other.y))
    }

    #[inline(always)]
    pub(crate) fn max(self, other: Self) -> Self {
        Self::new(max(self.x, other.x), max(self.y, other.y))
    }

    #[inline]
    pub(crate) fn scale(self, by: Self) -> Self {
        Self::new(self.x * by.x, self.y * by.y)
    }

    /// An order with no meaning, for choices that must not depend on the order of arguments.
    #[inline]
    pub(crate) fn precedes(self, other: Self) -> bool {
        (self.x, self.y) < (other.x, other.y)
    }

    /// Turns -0.0 into 0.0, which is what adding zero does. They are equal, but print and hash differently.
    #[inline(always)]
    pub(crate) fn without_negative_zero(self) -> Self {
        self + Self::ZERO
    }

    /// A unit vector fit to show: exact if it is along an axis but for rounding, and with no negative zero.
    #[inline]
    pub(crate) fn tidy(self) -> Self {
        const ROUNDING: f64 = 4.0 * f64::EPSILON;
        if self.x.abs() < ROUNDING {
            Self::new(0.0, 1f64.copysign(self.y))
        } else if self.y.abs() < ROUNDING {
            Self::new(1f64.copysign(self.x), 0.0)
        } else {
            self
        }
    }
}

impl fmt::Display for Vec2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match f.precision() {
            Some(digits) => write!(f, "({:.digits$}, {:.digits$})", self.x, self.y),
            None => write!(f, "({:?}, {:?})", self.x, self.y),
        }
    }
}

macro_rules! operator {
    ($trait:ident $method:ident($a:ident: $left:ty, $b:ident: $right:ty) = $x:expr, $y:expr) => {
        impl $trait<$right> for $left {
            type Output = Vec2;
            #[inline]
            fn $method(self, $b: $right) -> Vec2 {
                let $a = self;
                Vec2::new($x, $y)
            }
        }
    };
}

operator!(Add add(a: Vec2, b: Vec2) = a.x + b.x, a.y + b.y);
operator!(Sub sub(a: Vec2, b: Vec2) = a.x - b.x, a.y - b.y);
operator!(Mul mul(a: Vec2, k: f64) = a.x * k, a.y * k);
operator!(Mul mul(k: f64, a: Vec2) = a.x * k, a.y * k);
operator!(Div div(a: Vec2, k: f64) = a.x / k, a.y / k);

impl Neg for Vec2 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl MulAssign<f64> for Vec2 {
    #[inline]
    fn mul_assign(&mut self, k: f64) {
        *self = *self * k;
    }
}
