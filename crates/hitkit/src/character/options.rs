//! The choices that a move takes.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};
use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, check};
use crate::limits::{MAX_COORDINATE, PROBE};
use crate::solids::Footing;

/// What a mover does when it is blocked. It parses from, and displays as, its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Response {
    /// Goes on along the surface.
    #[default]
    Slide,
    /// Ends there.
    Stop,
    /// Goes on as a mirror sends light.
    Bounce,
}

impl fmt::Display for Response {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Slide => "slide",
            Self::Stop => "stop",
            Self::Bounce => "bounce",
        })
    }
}

impl FromStr for Response {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "slide" => Ok(Self::Slide),
            "stop" => Ok(Self::Stop),
            "bounce" => Ok(Self::Bounce),
            _ => Err(Error::invalid("response", format_args!("must be slide, stop or bounce, got {name:?}"))),
        }
    }
}

/// The rules of a side-on game: a mover stands still on a slope, keeps its horizontal speed along one, and cannot
/// walk up what is too steep.
///
/// ```
/// let rules = hitkit::Platformer::new().snap(4.0).step(3.0).corner(2.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Platformer {
    pub(crate) max_slope: f64,
    pub(crate) snap: f64,
    pub(crate) step: f64,
    pub(crate) corner: f64,
}

impl Platformer {
    /// Slopes up to 45°, with no snapping, stepping or corner correction.
    pub const fn new() -> Self {
        Self { max_slope: FRAC_PI_4, snap: 0.0, step: 0.0, corner: 0.0 }
    }

    /// The steepest floor, in radians, itself included. It must be less than a quarter turn.
    pub const fn max_slope(self, max_slope: f64) -> Self {
        Self { max_slope, ..self }
    }

    /// How far a mover that began on a floor, and is not going up, is pulled down to stay on one.
    pub const fn snap(self, snap: f64) -> Self {
        Self { snap, ..self }
    }

    /// The highest ledge that a mover on a floor walks up.
    pub const fn step(self, step: f64) -> Self {
        Self { step, ..self }
    }

    /// How far a rising mover is nudged sideways to miss the corner of a ceiling.
    pub const fn corner(self, corner: f64) -> Self {
        Self { corner, ..self }
    }

    /// Gives the error that a move with these rules would, if any.
    ///
    /// # Errors
    ///
    /// If `max_slope` is not from 0 to below π/2, or a distance is negative, not finite or past the
    /// [limits](crate::limits).
    #[inline]
    pub fn checked(self) -> Result<Self> {
        if !(0.0..FRAC_PI_2).contains(&self.max_slope) {
            let problem = format_args!("must be in radians, from 0 to below π/2, got {:?}", self.max_slope);
            return Err(Error::invalid("max_slope", problem));
        }
        for (argument, value) in [("snap", self.snap), ("step", self.step), ("corner", self.corner)] {
            check::up_to(argument, value, MAX_COORDINATE)?;
        }
        Ok(self)
    }
}

/// Its `max_slope`, `snap`, `step` and `corner`, to store.
impl From<Platformer> for (f64, f64, f64, f64) {
    fn from(Platformer { max_slope, snap, step, corner }: Platformer) -> Self {
        (max_slope, snap, step, corner)
    }
}

impl Default for Platformer {
    fn default() -> Self {
        Self::new()
    }
}

/// The options of [`World::move_with`](crate::World::move_with). A [`Response`] or a [`Platformer`] alone will do
/// in its place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct MoveOptions {
    pub(crate) response: Response,
    pub(crate) platformer: Option<Platformer>,
    pub(crate) dry_run: bool,
    pub(crate) drop: bool,
    pub(crate) whole_pixels: bool,
    pub(crate) push: bool,
    pub(crate) corner: f64,
}

impl MoveOptions {
    /// A plain slide.
    pub fn new() -> Self {
        Self::default()
    }

    /// What to do when blocked.
    pub fn response(self, response: Response) -> Self {
        Self { response, ..self }
    }

    /// Slides by these rules. It goes with no other response.
    pub fn platformer(self, rules: Platformer) -> Self {
        Self { platformer: Some(rules), ..self }
    }

    /// Says what would happen, and changes nothing.
    pub fn dry_run(self, dry_run: bool) -> Self {
        Self { dry_run, ..self }
    }

    /// Ignores one-way sides, and lets go of the one that it stands on until it is through. One such move is enough.
    pub fn drop(self, drop: bool) -> Self {
        Self { drop, ..self }
    }

    /// Ends on whole numbers where there is room, and keeps the remainder for the next such move.
    pub fn whole_pixels(self, whole_pixels: bool) -> Self {
        Self { whole_pixels, ..self }
    }

    /// Shoves the bodies in its way, and rows of them, as far as they have room. Their masses do not count.
    pub fn push(self, push: bool) -> Self {
        Self { push, ..self }
    }

    /// How far it is nudged sideways to slip past a corner that blocks it, in any direction: into a doorway, or over a
    /// ledge in a dash. By platformer rules it never slips off a floor.
    pub fn corner(self, corner: f64) -> Self {
        Self { corner, ..self }
    }

    pub(crate) fn footing(self) -> Footing {
        // The nearest whole position is up to a pixel clear of the floor.
        let reach = if self.whole_pixels { Footing::MAX_REACH - PROBE } else { PROBE };
        Footing { rules: self.platformer.map(|rules| (rules.max_slope, rules.step)), reach }
    }

    #[inline]
    pub(crate) fn checked(self) -> Result<Self> {
        if self.platformer.map(Platformer::checked).transpose()?.is_some() && self.response != Response::Slide
        {
            let problem = format_args!("must be slide with platformer rules, got {}", self.response);
            return Err(Error::invalid("response", problem));
        }
        check::up_to("corner", self.corner, MAX_COORDINATE)?;
        Ok(self)
    }
}

impl Footing {
    /// Those of a move's platformer rules that say what a floor is.
    pub fn platformer(self) -> Option<Platformer> {
        self.rules.map(|(max_slope, step)| Platformer::new().max_slope(max_slope).step(step))
    }
}

impl From<Response> for MoveOptions {
    fn from(response: Response) -> Self {
        Self::new().response(response)
    }
}

impl From<Platformer> for MoveOptions {
    fn from(rules: Platformer) -> Self {
        Self::new().platformer(rules)
    }
}
