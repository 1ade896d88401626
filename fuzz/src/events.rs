//! What must hold for the events of any step.

use std::collections::BTreeSet;

use hitkit::{ColliderId, Event, EventKind};

/// They are in order of time and finite, and enters and exits take turns. `inside` has the enters that await an exit.
pub fn check(events: &[Event], inside: &mut BTreeSet<(ColliderId, ColliderId)>) {
    assert!(events.is_sorted_by(|a, b| a.time <= b.time), "{events:?}");
    for event in events {
        match event.kind {
            EventKind::Enter => assert!(inside.insert((event.a, event.b)), "a second {event:?}"),
            EventKind::Exit => assert!(inside.remove(&(event.a, event.b)), "no enter for {event:?}"),
            _ => {}
        }
        assert!((0.0..=1.0).contains(&event.time) && (event.normal.length() - 1.0).abs() < 1e-9, "{event:?}");
        assert!(event.point.is_finite() && event.velocity.is_finite(), "{event:?}");
    }
}
