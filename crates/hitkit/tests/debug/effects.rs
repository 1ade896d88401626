//! Particles, shake, strength and sound.

use std::collections::BTreeSet;

use hitkit::{
    Burst, Color, DrawList, HitSound, Particle, Particles, Primitive, Result, Shake, Vec2,
    strength_from_depth, strength_from_speed,
};

use crate::screen::{alpha, camera};

fn after(seconds: f64, burst: Burst<'_>) -> Vec<Particle> {
    let mut particles = Particles::new(1);
    particles.burst((0.0, 0.0), burst).unwrap();
    particles.update(seconds).unwrap();
    particles.iter().collect()
}

#[test]
fn a_second_is_the_same_at_30_and_144_steps() {
    let [slow, fast] = [30, 144].map(|rate| {
        let (mut particles, mut shake) = (Particles::new(5), Shake::new(5));
        particles.burst((0.0, 0.0), Burst::new().lifetime(1.5, 3.0).gravity((0.0, 300.0))).unwrap();
        shake.set_duration(2.0).unwrap();
        shake.kick(1.0).unwrap();
        for _ in 0..rate {
            particles.update(1.0 / f64::from(rate)).unwrap();
            shake.update(1.0 / f64::from(rate)).unwrap();
        }
        (particles.iter().collect::<Vec<_>>(), shake)
    });
    assert!(slow.0.len() >= 6 && slow.0.len() == fast.0.len());
    for (a, b) in slow.0.iter().zip(&fast.0) {
        assert!(a.position.distance(b.position) < 1e-9 && (a.radius - b.radius).abs() < 1e-9);
        assert_eq!(a.color, b.color);
    }
    assert!([&slow.1, &fast.1].iter().all(|shake| (shake.amplitude() - 3.0).abs() < 1e-9));
    assert!(slow.1.offset().distance(fast.1.offset()) < 1e-9);
}

#[test]
fn a_burst_has_6_to_12_and_leans_with_its_strength() {
    let counts = |strength| -> Vec<usize> {
        let count = |seed| Particles::new(seed).burst((0.0, 0.0), Burst::new().strength(strength)).unwrap();
        (0..200).map(count).collect::<BTreeSet<_>>().into_iter().collect()
    };
    assert_eq!([counts(0.0), counts(0.5), counts(1.0)], [vec![6], (6..=12).collect(), vec![12]]);
}

#[test]
fn particles_fly_as_asked_and_shrink_and_fade() {
    let still = Burst::new().speed(0.0, 0.0).lifetime(2.0, 2.0).radius(4.0, 4.0);
    let thrown = after(1.0, still.damping(0.0).velocity((40.0, 0.0)).gravity((0.0, 10.0)))[0];
    assert_eq!((thrown.position, thrown.radius, alpha(thrown.color)), (Vec2::new(20.0, 5.0), 2.0, 191));
    let dragged = after(1.0, still.damping(2f64.sqrt()).velocity((40.0, 0.0)).gravity((0.0, 10.0)))[0];
    assert!(dragged.position.distance(Vec2::new(10.704, 3.287)) < 0.001, "{dragged:?}");
    assert_eq!(after(2.0, still), []);

    let palette = [Color::rgb(1, 2, 3), Color::rgb(4, 5, 6)];
    let fan = after(1e-3, Burst::new().count(50, 50).normal((0.0, 3.0)).spread(0.2).palette(&palette));
    assert!(fan.iter().all(|spark| spark.position.x.abs() < 0.21 * spark.position.y));
    assert!(palette.iter().all(|color| fan.iter().any(|spark| spark.color == *color)));
    let quadrant = |spark: &Particle| (spark.position.x > 0.0, spark.position.y > 0.0);
    assert_eq!(after(0.1, Burst::new().count(8, 8)).iter().map(quadrant).collect::<BTreeSet<_>>().len(), 4);
}

#[test]
fn a_full_pool_gives_up_its_oldest_and_draws_what_is_in_view() -> Result<()> {
    let (mut particles, mut list) = (Particles::with_capacity(1, 5)?, DrawList::new());
    for x in [10.0, 20.0, 9000.0] {
        particles.burst((x, 0.0), Burst::new().count(3, 3))?;
    }
    particles.draw(&camera().zoom(2.0), &mut list)?;
    assert_eq!((particles.len(), list.iter().count()), (5, 2));
    assert!(list.iter().all(|disc| matches!(disc, Primitive::Disc { center, .. } if center.x == 40.0)));
    Ok(())
}

#[test]
fn shake_swings_within_its_amplitude_and_comes_to_rest() -> Result<()> {
    let mut shake = Shake::new(3);
    (0..10).try_for_each(|_| shake.kick(0.9))?;
    assert_eq!(shake.amplitude(), 12.0);
    let mut offsets = Vec::new();
    for _ in 0..25 {
        assert!(shake.offset().length() <= shake.amplitude() + 1e-9);
        offsets.push(shake.offset());
        shake.update(1.0 / 60.0)?;
    }
    assert!(offsets.iter().any(|offset| offset.dot(offsets[0]) < -50.0));
    assert_eq!(shake.offset(), Vec2::ZERO);
    Ok(())
}

#[test]
fn strength_grows_toward_one() -> Result<()> {
    assert_eq!([0.0, 300.0, -900.0].map(|speed| strength_from_speed(speed).unwrap()), [0.0, 0.5, 0.75]);
    assert_eq!((strength_from_depth(4.0)?, strength_from_depth(f64::MAX)?), (0.5, 1.0));
    Ok(())
}

#[test]
fn a_harder_hit_sounds_longer_and_louder_with_no_click() -> Result<()> {
    let (soft, hard) = (HitSound::new(0.0, 1)?, HitSound::new(1.0, 1)?);
    let peak = |sound: &HitSound| sound.samples().iter().map(|sample| sample.unsigned_abs()).max().unwrap();
    assert!(3000 < peak(&soft) && 2 * peak(&soft) < peak(&hard) && peak(&hard) < 32_000);
    assert!(soft.samples().len() < hard.samples().len());
    assert!(matches!(hard.samples(), [0, .., 0]));
    let wav = hard.to_wav();
    assert_eq!(wav.len(), 44 + 2 * 11_025);
    assert_eq!(wav[..44], *b"RIFF\x46\x56\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x44\xac\0\0\x88\x58\x01\0\x02\0\x10\0data\x22\x56\0\0");
    Ok(())
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let (mut particles, burst) = (Particles::new(1), Burst::new());
    let cases = [
        (burst.count(3, 2), "count"),
        (burst.count(0, u32::MAX), "count"),
        (burst.palette(&[]), "palette"),
        (burst.normal((0.0, 0.0)), "normal"),
        (burst.lifetime(-1.0, 1.0), "lifetime"),
        (burst.velocity((f64::NAN, 0.0)), "velocity"),
        (burst.strength(1.5), "strength"),
    ];
    for (burst, argument) in cases {
        assert_eq!(particles.burst((0.0, 0.0), burst).unwrap_err().argument(), argument);
    }
    particles.burst((0.0, 0.0), burst).unwrap();
    assert_eq!(particles.iter().collect::<Vec<_>>(), after(0.0, burst));
    assert!(particles.update(f64::NAN).is_err() && Shake::new(1).kick(f64::NAN).is_err());
    assert!(strength_from_speed(f64::NAN).is_err() && HitSound::new(-1.0, 1).is_err());
}
