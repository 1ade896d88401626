//! Conversions between our vectors and a game's.

use super::{Motion, Pose, Vec2};

/// A vector or none, for a property that can be cleared: anything that converts to a [`Vec2`], or an `Option<Vec2>`.
pub trait OptionalVec2 {
    /// The vector, if there is one.
    fn into_option(self) -> Option<Vec2>;
}

impl<V: Into<Vec2>> OptionalVec2 for V {
    #[inline]
    fn into_option(self) -> Option<Vec2> {
        Some(self.into())
    }
}

impl OptionalVec2 for Option<Vec2> {
    #[inline]
    fn into_option(self) -> Self {
        self
    }
}

macro_rules! convert {
    ($($from:ty => $to:ty: |$v:pat_param| $body:expr;)*) => {$(
        impl From<$from> for $to {
            #[inline]
            fn from($v: $from) -> Self {
                $body
            }
        }
    )*};
}

convert! {
    (f64, f64) => Vec2: |(x, y)| Self { x, y };
    [f64; 2] => Vec2: |[x, y]| Self { x, y };
    &(f64, f64) => Vec2: |&(x, y)| Self { x, y };
    &[f64; 2] => Vec2: |&[x, y]| Self { x, y };
    (f32, f32) => Vec2: |(x, y)| Self::new(x.into(), y.into());
    [f32; 2] => Vec2: |[x, y]| Self::new(x.into(), y.into());
    &(f32, f32) => Vec2: |&v| v.into();
    &[f32; 2] => Vec2: |&v| v.into();
    &Vec2 => Vec2: |v| *v;
    mint::Vector2<f64> => Vec2: |v| Self::new(v.x, v.y);
    mint::Point2<f64> => Vec2: |v| Self::new(v.x, v.y);
    mint::Vector2<f32> => Vec2: |v| Self::new(v.x.into(), v.y.into());
    mint::Point2<f32> => Vec2: |v| Self::new(v.x.into(), v.y.into());
    Vec2 => (f64, f64): |v| (v.x, v.y);
    Vec2 => [f64; 2]: |v| [v.x, v.y];
    Vec2 => mint::Vector2<f64>: |v| Self { x: v.x, y: v.y };
    Vec2 => mint::Point2<f64>: |v| Self { x: v.x, y: v.y };
    Vec2 => mint::Vector2<f32>: |v| Self { x: v.x as f32, y: v.y as f32 };
    Vec2 => mint::Point2<f32>: |v| Self { x: v.x as f32, y: v.y as f32 };
    (f32, f32, f32) => Pose: |(x, y, angle)| Self::new((x, y), angle.into());
    (f32, f32, f32) => Motion: |(dx, dy, turn)| Self::new((dx, dy)).turn(turn.into());
}

/// To Rust, each version of glam is a crate with types of its own.
macro_rules! glam_versions {
    ($($feature:literal $glam:ident)*) => {$(
        #[cfg(feature = $feature)]
        convert! {
            $glam::Vec2 => Vec2: |v| (v.x, v.y).into();
            $glam::DVec2 => Vec2: |v| (v.x, v.y).into();
            &$glam::Vec2 => Vec2: |&v| v.into();
            &$glam::DVec2 => Vec2: |&v| v.into();
            Vec2 => $glam::Vec2: |v| Self::new(v.x as f32, v.y as f32);
            Vec2 => $glam::DVec2: |v| Self::new(v.x, v.y);
        }
    )*};
}

glam_versions!("glam027" glam027 "glam032" glam032 "glam034" glam034);
