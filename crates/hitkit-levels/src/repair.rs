//! Making sound shapes of sloppy ones.

use hitkit::Vec2;
use hitkit::limits::TOLERANCE;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;

use crate::error::{Error, Result};
use crate::geometry::Geometry;
use crate::limits::check_point;

/// A polygon can cross itself about as often as the square of its points. This bounds the sum of those squares
/// for a level; tangles beyond it are skipped.
const EFFORT: usize = 1 << 20;

#[derive(Default)]
pub struct Repairs {
    effort_spent: usize,
}

impl Repairs {
    /// Geometry that is sure to make a shape, or none. `warn` hears of every change.
    pub fn make_sound(
        &mut self,
        mut geometry: Geometry,
        mut warn: impl FnMut(String),
    ) -> Result<Option<Geometry>> {
        if let Geometry::Polygon { points, .. } = &mut geometry {
            let drawn = points.len();
            points.dedup();
            if points.len() > 1 && points.first() == points.last() {
                points.pop();
            }
            if points.len() < drawn {
                warn("the polygon's repeated points were dropped".into());
            }
        }
        let fault = match geometry.check() {
            Ok(()) => return Ok(Some(geometry)),
            Err(fault) if fault.kind() == hitkit::ErrorKind::Limit => return Err(Error::limit(fault)),
            Err(fault) => fault,
        };
        let repaired = match &geometry {
            Geometry::Polygon { points, .. } => self.untangle(points),
            _ => None,
        };
        warn(match repaired {
            Some(_) => format!("the polygon was repaired by filling all that it encloses ({fault})"),
            None => format!("the shape was skipped ({fault})"),
        });
        Ok(repaired)
    }

    fn untangle(&mut self, points: &[Vec2]) -> Option<Geometry> {
        // The library rounds to whole numbers, and panics on a polygon that it cannot scale to fit them.
        let is_near = |point: &Vec2| point.distance(points[0]) < TOLERANCE;
        if !points.iter().all(|&point| check_point("", point).is_ok()) || points.iter().all(is_near) {
            return None;
        }
        let effort = points.len().saturating_mul(points.len());
        self.effort_spent =
            Some(self.effort_spent.saturating_add(effort)).filter(|&spent| spent <= EFFORT)?;
        let outline: Vec<[f64; 2]> = points.iter().map(|point| [point.x, point.y]).collect();
        let polygons = outline.simplify_shape(FillRule::NonZero).into_iter().filter_map(|rings| {
            let mut rings = rings.into_iter().map(|ring| ring.into_iter().map(Vec2::from).collect());
            Some(Geometry::Polygon { points: rings.next()?, holes: rings.collect() })
        });
        Geometry::union(polygons.collect()).filter(|union| union.shape().is_ok())
    }
}
