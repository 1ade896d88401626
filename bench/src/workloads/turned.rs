//! `turned`: the contact of two real sprites that overlap at random angles, against the same upright. hitkit alone.

use std::path::Path;
use std::rc::Rc;

use hitkit::{Contact, Pose, Shape, Vec2};

use crate::Result;
use crate::bench::{Bench, Row};
use crate::race::{Scene, Side};
use crate::scenes::pictures;
use crate::scenes::random::Random;

const PAIRS: usize = 200;

/// Two sprites about their centres, which overlap both turned and upright.
struct Pair {
    shapes: [Shape; 2],
    turned: [Pose; 2],
    upright: [Pose; 2],
}

#[derive(Clone)]
struct Pairs(Rc<[Pair]>);

impl Pairs {
    fn new(folder: &Path) -> Result<Self> {
        let sprites = pictures::read_sprites(folder)?;
        let shapes = sprites.iter().map(|it| Ok(it.shape()?.centered())).collect::<Result<Vec<_>>>()?;
        let (mut random, mut pairs) = (Random::new(21), Vec::new());
        while pairs.len() < PAIRS {
            let [a, b] = [(); 2].map(|()| &shapes[random.between(0.0, shapes.len() as f64) as usize]);
            let reach = (a.bounds(Vec2::ZERO)?.size() + b.bounds(Vec2::ZERO)?.size()) / 2.0;
            let at =
                [Vec2::new(random.between(-reach.x, reach.x), random.between(-reach.y, reach.y)), Vec2::ZERO];
            let (turned, upright) = (at.map(|at| Pose::new(at, random.angle())), at.map(Pose::from));
            if hitkit::overlaps(a, turned[0], b, turned[1])?
                && hitkit::overlaps(a, upright[0], b, upright[1])?
            {
                pairs.push(Pair { shapes: [a.clone(), b.clone()], turned, upright });
            }
        }
        Ok(Self(pairs.into()))
    }

    /// Each push must free its pair, and one a little shorter must not.
    fn judge(&self, contacts: &[Contact], poses: fn(&Pair) -> [Pose; 2]) -> Result {
        for (index, (pair, contact)) in self.0.iter().zip(contacts).enumerate() {
            let ([a, b], [at_a, at_b]) = (&pair.shapes, poses(pair));
            let pushed = |depth: f64| at_a.with_position(at_a.position() + contact.normal * depth);
            let overlaps = |depth| hitkit::overlaps(a, pushed(depth), b, at_b);
            if overlaps(contact.depth)? || !overlaps((contact.depth - 0.01).max(0.0))? {
                return Err(format!("pair {index} is not just parted by {contact:?}").into());
            }
        }
        Ok(())
    }
}

impl Scene for Pairs {
    type Item = Contact;

    fn verify(&self, ours: &[Contact]) -> Result {
        self.judge(ours, |pair| pair.turned)
    }

    fn compare(&self, _: &[Contact], upright: &[Contact]) -> Result {
        self.judge(upright, |pair| pair.upright)
    }
}

pub fn run(bench: &mut Bench) {
    let row = Row::new("turned").within(3.0).rounds(7).frames(1).per_call(PAIRS);
    let Some(folder) = pictures::corpus() else { return bench.skip(row, pictures::NO_CORPUS) };
    let turned = |_: &Pairs| Ok(contacts("hitkit", |pair| pair.turned));
    bench.run(row, || Pairs::new(&folder), turned, |_| Ok(vec![contacts("upright", |pair| pair.upright)]));
}

fn contacts(name: &'static str, poses: fn(&Pair) -> [Pose; 2]) -> Side<Pairs> {
    Side::new(name, move |scene: &Pairs, contacts| {
        for pair in &*scene.0 {
            let ([a, b], [at_a, at_b]) = (&pair.shapes, poses(pair));
            contacts.push(hitkit::contact(a, at_a, b, at_b)?.ok_or("a pair that overlaps has no contact")?);
        }
        Ok(())
    })
}
