//! The error type, and the checks that most arguments go through.

use std::fmt::{self, Display};

use crate::limits::{MAX_COORDINATE, MAX_SPEED, MAX_TURN, MIN_MASS};
use crate::math::{Motion, Pose, Vec2};

/// The result of a call that checks its input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of mistake an [`Error`] reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A value that makes no sense: NaN, a negative size, a polygon that crosses itself.
    Invalid,
    /// A value or a count past one of the [`limits`](crate::limits), or a count that does not fit in memory.
    Limit,
    /// A buffer of the wrong length.
    Length,
    /// A layer, broad phase or other choice that does not exist.
    UnknownName,
    /// A collider that has been removed.
    Stale,
    /// A collider, batch or snapshot from another world.
    Foreign,
    /// Saved bytes from a later release.
    Version,
}

/// Bad input. The call that returned it changed nothing.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    argument: &'static str,
    message: String,
}

impl Error {
    /// `problem` finishes a sentence that starts with the argument's name.
    #[cold]
    pub(crate) fn new(kind: ErrorKind, argument: &'static str, problem: impl Display) -> Self {
        Self(Box::new(Details { kind, argument, message: format!("{argument} {problem}") }))
    }

    pub(crate) fn invalid(argument: &'static str, problem: impl Display) -> Self {
        Self::new(ErrorKind::Invalid, argument, problem)
    }

    pub(crate) fn limit(argument: &'static str, problem: impl Display) -> Self {
        Self::new(ErrorKind::Limit, argument, problem)
    }

    /// Says which item of a list was at fault.
    #[cold]
    pub(crate) fn at(self, index: usize) -> Self {
        self.after_name(format_args!("[{index}]"))
    }

    /// Says that the fault is not in the argument itself but in its `outcome`, such as "a position".
    #[cold]
    pub(crate) fn giving(self, outcome: &str) -> Self {
        self.after_name(format_args!(" gives {outcome} that"))
    }

    /// Says that the fault is in one part of some saved bytes.
    #[cold]
    pub(crate) fn inside(self, part: fmt::Arguments<'_>) -> Self {
        let problem = self.0.message.strip_prefix("data is malformed: ").unwrap_or(&self.0.message);
        let kind = if self.kind() == ErrorKind::Limit { ErrorKind::Limit } else { ErrorKind::Invalid };
        Self::new(kind, "data", format_args!("has a fault in {part}: {problem}"))
    }

    fn after_name(mut self, words: fmt::Arguments<'_>) -> Self {
        let Details { argument, message, .. } = &mut *self.0;
        *message = format!("{argument}{words}{}", &message[argument.len()..]);
        self
    }

    /// What sort of mistake it was.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The name of the argument at fault.
    pub fn argument(&self) -> &'static str {
        self.0.argument
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {}", self.0.kind, self.0.message)
    }
}

impl std::error::Error for Error {}

/// Each check gives back its value, or an error that names `argument`.
pub(crate) mod check {
    use super::*;

    #[inline]
    pub fn within(argument: &'static str, v: Vec2, limit: f64) -> Result<Vec2> {
        if v.x.abs() <= limit && v.y.abs() <= limit { Ok(v) } else { Err(outside(argument, v, limit)) }
    }

    #[cold]
    fn outside(argument: &'static str, v: Vec2, limit: f64) -> Error {
        if v.is_finite() {
            Error::limit(argument, format_args!("must be within ±{limit:e}, got {v}"))
        } else {
            Error::invalid(argument, format_args!("must be finite, got {v}"))
        }
    }

    #[inline]
    pub fn point(argument: &'static str, v: impl Into<Vec2>) -> Result<Vec2> {
        within(argument, v.into(), MAX_COORDINATE)
    }

    /// A motion may cross the whole world.
    #[inline]
    pub fn motion(argument: &'static str, v: impl Into<Vec2>) -> Result<Vec2> {
        within(argument, v.into(), 2.0 * MAX_COORDINATE)
    }

    #[inline]
    pub fn turning_motion(given: impl Into<Motion>) -> Result<Motion> {
        let Motion { shift, turn: by } = given.into();
        Ok(Motion { shift: motion("motion", shift)?, turn: turn("turn", by)? })
    }

    /// For a turn, or a rate of turning.
    #[inline]
    pub fn turn(argument: &'static str, value: f64) -> Result<f64> {
        if value.abs() <= MAX_TURN { Ok(value) } else { Err(too_much_turn(argument, value)) }
    }

    #[cold]
    fn too_much_turn(argument: &'static str, value: f64) -> Error {
        let too_much = || Error::limit(argument, format_args!("must be within ±{MAX_TURN}, got {value:?}"));
        finite(argument, value).err().unwrap_or_else(too_much)
    }

    #[inline]
    pub fn velocity(argument: &'static str, v: impl Into<Vec2>) -> Result<Vec2> {
        within(argument, v.into(), MAX_SPEED)
    }

    #[inline]
    pub fn pose(argument: &'static str, pose: impl Into<Pose>) -> Result<Pose> {
        let pose = pose.into();
        point(argument, pose.position())?;
        if pose.angle().is_finite() {
            Ok(pose)
        } else {
            Err(Error::invalid(argument, format_args!("must have a finite angle, got {:?}", pose.angle())))
        }
    }

    pub fn finite(argument: &'static str, value: f64) -> Result<f64> {
        if value.is_finite() {
            Ok(value)
        } else {
            Err(Error::invalid(argument, format_args!("must be finite, got {value:?}")))
        }
    }

    /// Gives the unit vector.
    pub fn direction(argument: &'static str, v: impl Into<Vec2>) -> Result<Vec2> {
        let v = velocity(argument, v)?;
        v.try_normalize()
            .ok_or_else(|| Error::invalid(argument, format_args!("must be a direction, got {v}")))
    }

    /// For a vector whose bits must stay as they are.
    pub fn unit(argument: &'static str, v: Vec2) -> Result<Vec2> {
        if (v.length_squared() - 1.0).abs() < 1e-6 {
            Ok(v)
        } else {
            Err(Error::invalid(argument, format_args!("must be a unit vector, got {v}")))
        }
    }

    /// From zero to `limit`, both included.
    pub fn up_to(argument: &'static str, value: f64, limit: f64) -> Result<f64> {
        if (0.0..=limit).contains(&value) {
            Ok(value)
        } else if value.is_finite() && value > limit {
            Err(Error::limit(argument, format_args!("must be at most {limit:?}, got {value:?}")))
        } else {
            Err(Error::invalid(argument, format_args!("must be finite and not negative, got {value:?}")))
        }
    }

    pub fn positive(argument: &'static str, value: f64, limit: f64) -> Result<f64> {
        if value > 0.0 && value.is_finite() {
            up_to(argument, value, limit)
        } else {
            Err(Error::invalid(argument, format_args!("must be finite and above zero, got {value:?}")))
        }
    }

    /// From `-limit` to `limit`, both included.
    pub fn either_sign(argument: &'static str, value: f64, limit: f64) -> Result<f64> {
        if value.abs() <= limit {
            Ok(value)
        } else {
            Err(Error::invalid(argument, format_args!("must be within ±{limit:e}, got {value:?}")))
        }
    }

    pub fn mass(argument: &'static str, mass: f64) -> Result<f64> {
        if positive(argument, mass, 1.0 / MIN_MASS)? < MIN_MASS {
            return Err(Error::limit(argument, format_args!("must be at least {MIN_MASS:e}, got {mass:e}")));
        }
        Ok(mass)
    }

    pub fn size(argument: &'static str, value: f64) -> Result<f64> {
        positive(argument, value, MAX_COORDINATE)
    }

    pub fn count(argument: &'static str, found: u64, limit: usize, unit: &str) -> Result<()> {
        if found <= limit as u64 {
            Ok(())
        } else {
            Err(Error::limit(argument, format_args!("must have at most {limit} {unit}, got {found}")))
        }
    }

    /// Whether the allocator has room for `count` things of so many bytes each. A collection that fails to grow ends the
    /// process, so a call that may need much asks before it changes anything.
    #[inline]
    pub fn room(argument: &'static str, count: usize, each: u64, unit: &str) -> Result<()> {
        if count as u64 * each < 1 << 22 { Ok(()) } else { try_allocating(argument, count, each, unit) }
    }

    #[cold]
    fn try_allocating(argument: &'static str, count: usize, each: u64, unit: &str) -> Result<()> {
        // No one allocation can have half of the addresses.
        let bytes = count as u64 * each;
        let mut parts = vec![Vec::<u8>::new(); bytes.div_ceil(usize::MAX as u64 / 4) as usize];
        let size = (bytes / parts.len() as u64) as usize;
        if parts.iter_mut().all(|part| std::hint::black_box(part).try_reserve_exact(size).is_ok()) {
            return Ok(());
        }
        let problem = format_args!("has no room in memory: {count} {unit} take about {} MB", bytes >> 20);
        Err(Error::limit(argument, problem))
    }

    pub fn length(argument: &'static str, found: usize, wanted: u64, unit: &str) -> Result<()> {
        if found as u64 == wanted {
            Ok(())
        } else {
            Err(Error::new(
                ErrorKind::Length,
                argument,
                format_args!("must hold {wanted} {unit}, got {found}"),
            ))
        }
    }
}
